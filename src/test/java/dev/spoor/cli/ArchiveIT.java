package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.spoor.docs.FromDocs;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packages, as someone uses them who has neither the checkout nor Maven. */
class ArchiveIT {
    private static final Path ARCHIVE = Packages.named("-bin.tar.gz");

    @TempDir
    Path temporary;

    @BeforeAll
    static void aQuickBuildMakesNone() {
        assumeTrue(System.getProperty("quick") == null, "-Dquick makes no packages");
    }

    @Test
    void itRunsTheDemoInAFolderWithASpace(@FromDocs(page = "install", with = "tar xzf") String commands)
            throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("my downloads"));
        Files.copy(ARCHIVE, folder.resolve(ARCHIVE.getFileName()));

        Call demo = Launched.call(Map.of(), "bash", "-ec", "cd \"$0\"\n" + commands, folder);

        demo.assertDone().contains("my downloads", "old_price", "equals the shop");
        assertThat(demo.err()).isEmpty();
        Path spoor = folder.resolve("spoor-" + Packages.VERSION);
        assertThat(spoor.resolve("docs/javadoc/dev/spoor/camel/SpoorOperations.html"))
                .exists();
        assertThat(spoor.resolve("application.properties")).hasSameTextualContentAs(Path.of("application.properties"));
        assertThat(spoor.resolve("state")).doesNotExist();
    }

    @Test
    void itServesAHomeAsTheSystemdUnitDoesAndWithAClassArchive(
            @FromDocs(page = "install", with = "[Service]") String unit) throws IOException {
        Launched.call(Map.of(), "tar", "xzf", ARCHIVE, "-C", temporary).assertDone();
        Path spoor = temporary.resolve("spoor-" + Packages.VERSION);
        Path home = temporary.resolve("shop");
        String start = StringUtils.substringBetween(unit, "ExecStart=", "\n")
                .replace("/opt/spoor", spoor.toString())
                .replace("/var/lib/spoor/%i", home.toString());

        try (Database source = Postgres.source().createDatabase();
                Database target = Postgres.target().createDatabase()) {
            source.sql("create table t(id int primary key); insert into t values (1)");
            Call.spoor("init", home, "--from", source.url(), "--to", target.url())
                    .assertDone();

            try (Launched service =
                    new Launched(Map.of("JAVA_OPTS", "-Xlog:class+load"), (Object[]) start.split(" ", -1))) {
                Await.until(service::err, () -> source.differencesFrom(target).isEmpty());

                service.terminate().assertDone().contains("dev.spoor.cli.Spoor source: shared objects file");
            }
        }

        Object made = Files.getLastModifiedTime(spoor.resolve("lib/spoor.jsa"));
        Launched.call(Map.of(), spoor.resolve("bin/spoor"), "--version")
                .assertDone()
                .contains(Packages.VERSION);
        assertThat(Files.getLastModifiedTime(spoor.resolve("lib/spoor.jsa"))).isEqualTo(made);
    }

    @Test
    void theLibraryComesWithSourcesAndJavadoc() throws IOException {
        try (JarFile sources = new JarFile(Packages.named("-sources.jar").toFile());
                JarFile javadoc = new JarFile(Packages.named("-javadoc.jar").toFile())) {
            assertThat(sources.getEntry("dev/spoor/filter/Filter.java")).isNotNull();
            assertThat(javadoc.getEntry("dev/spoor/filter/Filter.html")).isNotNull();
        }
    }
}
