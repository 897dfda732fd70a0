package dev.spoor.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of the tests' class path in a JVM of its own. */
public final class Jvm {
    private Jvm() {}

    public static Process start(String mainClass, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass));
        command.addAll(List.of(arguments));
        return Unchecked.get(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT)::start);
    }
}
