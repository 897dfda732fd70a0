package dev.spoor.cli;

import dev.spoor.testing.Await;
import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.camel.util.FileUtil;

/** The command as a process of its own, started from a folder that is no home. */
final class Launched implements AutoCloseable {
    static final Path LAUNCHER = Path.of("bin", "spoor").toAbsolutePath();

    private final Path folder = Unchecked.get(() -> Files.createTempDirectory("spoor-output-"));
    private final Path out = folder.resolve("out");
    private final Path err = folder.resolve("err");
    private final Process process;

    Launched(Map<String, String> environment, Object... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(String::valueOf).toList())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // The JVM announces some of these on standard error.
        builder.environment().keySet().removeIf(name -> name.matches(".*JAVA_(TOOL_)?OPT.*"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        process = Unchecked.get(builder::start);
    }

    static Call call(Map<String, String> environment, Object... command) {
        try (Launched launched = new Launched(environment, command)) {
            return launched.end();
        }
    }

    Process process() {
        return process;
    }

    String out() {
        return Unchecked.get(() -> Files.readString(out));
    }

    String err() {
        return Unchecked.get(() -> Files.readString(err));
    }

    Call end() {
        Await.until(() -> "the command to end. It printed: " + err(), () -> !process.isAlive());
        return new Call(process.exitValue(), out(), err());
    }

    /** Sends SIGTERM. */
    Call terminate() {
        process.destroy();
        return end();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        FileUtil.removeDir(folder.toFile());
    }
}
