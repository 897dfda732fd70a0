package dev.spoor.cli;

import static dev.spoor.cli.Launched.LAUNCHER;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.docs.FromDocs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    private static final Path LIB = Path.of("target", "lib").toAbsolutePath();

    @TempDir
    Path temporary;

    @Test
    void itWorksThroughAChainOfLinks() throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("my tools"));
        Path first = Files.createSymbolicLink(folder.resolve("first"), LAUNCHER);
        Path link = Files.createSymbolicLink(temporary.resolve("second"), Path.of("my tools", "first"));

        Call version = Launched.call(Map.of(), link, "--version");
        // JUnit warns of a link that leads out of its folder.
        Files.delete(link);
        Files.delete(first);

        version.assertDone().matches("Spoor \\d\\S+\n");
        assertThat(version.err()).isEmpty();
    }

    @Test
    void chineseNamesWorkInTheCLocale() throws IOException {
        // In a script, since this JVM's own locale may have no such characters.
        Path script = Files.writeString(temporary.resolve("script"), """
                "$1" init '仓库, 一' --from jdbc:postgresql:a --to jdbc:postgresql:b && cd '仓库, 一' &&
                  echo '- 路由:' > routes/订单.yaml && "$1" check""");

        Call call = Launched.call(Map.of("LC_ALL", "C"), "bash", script, LAUNCHER);

        assertThat(call.assertStatus(2).out()).contains("仓库, 一/application.properties");
        assertThat(call.err()).contains("routes/订单.yaml:1: '路由' has no meaning here.");
    }

    @Test
    void javaOptsOverrideTheLaunchersFlags() {
        version("-XX:+UseSerialGC  -XX:+PrintCommandLineFlags\n-XX:SharedArchiveFile=none*")
                .assertDone()
                .contains("+UseSerialGC", "SharedArchiveFile=none*");
    }

    @Test
    void theClassArchiveIsUsedAndOneThatDoesNotFitIsIgnoredInSilence() throws IOException {
        // Of any class, since JDK 17 archives only its own where the checkout's path has a space.
        version("-Xlog:class+load").assertDone().contains("source: shared objects file (top)");

        Path broken = Files.writeString(temporary.resolve("broken.jsa"), "not an archive");
        for (String misfit : List.of("-XX:SharedArchiveFile=" + broken, "-XX:-UseCompressedOops")) {
            assertThat(version(misfit)).isEqualTo(version(""));
        }
    }

    @Test
    void bashCompletesCommandsAndOptions(@FromDocs(page = "install", with = "source <(") String setUp) {
        String script = setUp + """

                tab() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*; _complete_spoor; echo "${COMPREPLY[@]}"; }
                complete -p spoor; tab spoor ver; tab spoor run --unt; tab spoor trail pu""";

        Launched.call(Map.of("PATH", LAUNCHER.getParent() + ":" + System.getenv("PATH")), "bash", "-c", script)
                .assertDone()
                .endsWith("-F _complete_spoor spoor\nverify\n--until-caught-up\npurge\n");
    }

    @Test
    void aCopyOfTheLauncherSaysWhatIsMissing() throws IOException {
        Path bin = Files.createDirectory(temporary.resolve("bin"));

        Launched.call(Map.of(), Files.copy(LAUNCHER, bin.resolve("spoor"), COPY_ATTRIBUTES), "--version")
                .assertRefused()
                .contains("spoor-cli.jar is missing", "a link");
    }

    @Test
    void aWrongJavaHomeIsNamed() {
        Launched.call(Map.of("JAVA_HOME", "/no/jdk"), LAUNCHER, "--version")
                .assertRefused()
                .contains("/no/jdk", "JAVA_HOME");
    }

    @Test
    void aCheckoutIsBuiltOnceForTwoLaunchersAndAgainOnlyWhenStale() throws IOException {
        Path checkout = checkout();
        Path launcher = checkout.resolve("bin/spoor");
        Map<String, String> path = withMaven(
                "echo built | tee -a builds; mkdir -p target/lib; cp '" + LIB + "'/*.jar target/lib; sleep 0.3");

        try (Launched first = new Launched(path, launcher, "--version");
                Launched second = new Launched(path, launcher, "--version")) {
            first.end().assertDone().hasLineCount(1);
            second.end().assertDone().hasLineCount(1);
        }
        assertThat(Launched.call(path, launcher, "--version").err()).isEmpty();
        assertThat(checkout.resolve("builds")).hasContent("built");

        Files.setLastModifiedTime(checkout.resolve("target/lib/spoor-cli.jar"), FileTime.from(Instant.EPOCH));
        assertThat(Launched.call(path, launcher, "--version").assertStatus(0).err())
                .contains("Building Spoor", "built");
    }

    @Test
    void aFailedBuildIsNeverRun() throws IOException {
        Path launcher = checkout().resolve("bin/spoor");
        Map<String, String> path = withMaven("mkdir -p target/lib; touch target/lib/spoor-cli.jar; exit 1");

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(Launched.call(path, launcher, "--version")
                            .assertStatus(2)
                            .err())
                    .contains("The build failed.");
        }
    }

    @Test
    void theLibraryJarHasNoPropertiesLoggingOrRoutes() throws IOException {
        try (JarFile library = new JarFile(System.getProperty("spoor.library"))) {
            assertThat(library.stream().map(JarEntry::getName))
                    .contains("dev/spoor/camel/SpoorOperations.class")
                    .noneMatch(name -> name.matches("[^/]*\\.properties|.*\\.yaml|dev/spoor/cli/.*"));
        }
    }

    private static Call version(String javaOptions) {
        return Launched.call(Map.of("JAVA_OPTS", javaOptions), LAUNCHER, "--version");
    }

    private Path checkout() throws IOException {
        Path checkout = temporary.resolve("a checkout");
        Files.createDirectories(checkout.resolve("src/main"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.copy(LAUNCHER, Files.createDirectory(checkout.resolve("bin")).resolve("spoor"), COPY_ATTRIBUTES);
        return checkout;
    }

    /** A PATH on which mvn is this script. When the launcher builds is under test here, and not the build. */
    private Map<String, String> withMaven(String script) throws IOException {
        Path mvn = Files.writeString(temporary.resolve("mvn"), "#!/bin/sh\n" + script + "\n");
        assertThat(mvn.toFile().setExecutable(true)).isTrue();
        return Map.of("PATH", temporary + ":" + System.getenv("PATH"));
    }
}
