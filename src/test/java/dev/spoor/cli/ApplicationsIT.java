package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.spoor.docs.FromDocs;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Folders;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The applications of src/applications, built outside the checkout against the installed library jar. */
@EnabledIfEnvironmentVariable(
        named = "CI",
        matches = ".+",
        disabledReason = "It installs the library into the local Maven repository")
class ApplicationsIT {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private static final Pattern CAMEL_FACING = Pattern.compile(".*/dev/spoor/camel/.*");
    private static final String ALWAYS_THERE =
            "dev\\.spoor\\.camel\\..*|org\\.apache\\.camel\\.(?!component\\.(kafka|platform)).*";

    @TempDir
    static Path outside;

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @BeforeAll
    static void installAndBuild() throws IOException, InterruptedException {
        Folders.replace(outside, Path.of("src", "applications"));
        Path log = outside.resolve("build.log");
        Process maven = new ProcessBuilder(
                        "mvn",
                        "--batch-mode",
                        "--quiet",
                        "install:install-file",
                        "-Dfile=" + Packages.LIBRARY,
                        "-DpomFile=" + Path.of("pom.xml").toAbsolutePath(),
                        "package",
                        "-Dspoor.version=" + Packages.VERSION,
                        "-Dmaven.test.skip")
                .directory(outside.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();

        assertThat(maven.waitFor()).as("%s", Files.readString(log)).isZero();
    }

    @BeforeEach
    void aShop() {
        source.sql("create table orders(id int primary key, status text); insert into orders values (1, 'new')");
    }

    @Test
    void theJavaDslRunsUnderTheMainOfAnOlderCamel(
            @FromDocs(page = "embedding", with = "<dependency>") String dependency) throws IOException {
        try (Launched shop = launch("camel-main", "TARGET_URL")) {
            await(shop, () -> shop.err().contains("insert of order 1"));
            source.sql("insert into orders values (2, 'new'); update orders set status = 'cancelled' where id = 1");
            await(shop, () -> shop.err().contains("delete of order 1"));

            assertThat(target.query("table orders")).containsExactly("2|new");
            assertThat(shop.terminate().err()).contains("Apache Camel 4.14.").doesNotContain("WARN", "ERROR");
        }
        assertThat(Files.readString(outside.resolve("camel-main/pom.xml"))
                        .replace("${spoor.version}", Packages.VERSION))
                .containsIgnoringWhitespaces(dependency);
    }

    @Test
    void aBareContextOfThatCamelRefusesAKeyThatItWouldLog() {
        String mask = Replication.from(source) + " cdc-filter:mask?columns=orders.status&with=hash&key=";
        Path tests = Path.of("target", "test-classes").toAbsolutePath();

        Call host = Launched.call(
                Map.of("MASK_KEY", "hunter2"),
                JAVA,
                QUICK_START,
                "-cp",
                outside.resolve("camel-main/target/shop.jar") + File.pathSeparator + tests,
                "dev.spoor.embedding.BareHost",
                outside.resolve("home"),
                mask + "hunter2",
                mask + "{{env:MASK_KEY}}");

        host.assertDone().containsSubsequence("key written out", "caught up");
        assertThat(host.toString()).doesNotContain("hunter2");
    }

    /** The application runs only a little of Spoor. ArchUnit looks members up through the thread's class loader. */
    @Test
    void thatCamelHasEachMemberThatSpoorUsesButOneThatItCanDoWithout() throws IOException {
        URL[] application = {
            outside.resolve("camel-main/target/shop.jar").toUri().toURL()
        };
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader older = new URLClassLoader(application, ClassLoader.getPlatformClassLoader());
                JarFile library = new JarFile(Packages.LIBRARY.toFile())) {
            Thread.currentThread().setContextClassLoader(older);

            assertThat(new ClassFileImporter()
                            .withImportOption(location -> location.matches(CAMEL_FACING)).importJar(library).stream()
                                    .flatMap(type -> type.getAccessesFromSelf().stream())
                                    .map(JavaAccess::getTarget)
                                    .filter(member ->
                                            member.getOwner().getName().matches(ALWAYS_THERE))
                                    .filter(member -> member.resolveMember().isEmpty())
                                    .map(AccessTarget::getFullName))
                    .containsOnly("org.apache.camel.util.URISupport.addSanitizeKeywords(java.lang.String)");
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    @Test
    void springBootLendsItsPoolItsBeansAndItsLog(@FromDocs(page = "embedding", with = "@Bean") String route) {
        try (Launched shop = launch("spring-boot", "SPRING_DATASOURCE_URL")) {
            await(
                    shop,
                    () -> target.holds("to_regclass('orders') is not null")
                            && target.holds("count(*) > 0 from orders"));
            source.sql("delete from orders; insert into orders values (2, 'new'); update orders set status = 'paid'");
            await(shop, () -> target.query("table orders order by id").equals(List.of("1|NEW", "2|PAID")));

            assertThat(target.query("table status_history")).containsExactly("1|new", "2|new", "2|paid");
            Call ended = shop.terminate();
            assertThat(ended.out())
                    .containsPattern("INFO .*spoor.* shop")
                    .contains("HikariPool-1 - Shutdown completed")
                    .doesNotContain("WARN", "ERROR");
            // Where a second logging back end would be reported.
            assertThat(ended.err()).isEmpty();
        }
        assertThat(outside.resolve("spring-boot/src/main/java/example/Shop.java"))
                .content()
                .containsIgnoringWhitespaces(route);
    }

    private Launched launch(String application, String targetVariable) {
        return new Launched(
                Map.of("SOURCE_URL", source.url(), targetVariable, target.url()),
                JAVA,
                QUICK_START,
                "-jar",
                outside.resolve(application).resolve("target/shop.jar"));
    }

    private static void await(Launched application, BooleanSupplier condition) {
        Await.until(() -> "an application that printed " + application.out() + application.err(), () -> {
            assertThat(application.process().isAlive())
                    .as(() -> application.out() + application.err())
                    .isTrue();
            return condition.getAsBoolean();
        });
    }
}
