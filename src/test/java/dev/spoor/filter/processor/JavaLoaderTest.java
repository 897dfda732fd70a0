package dev.spoor.filter.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.filter.FilterChain;
import dev.spoor.filter.FilterSetup;
import dev.spoor.testing.JdkTool;
import dev.spoor.trial.Trial;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaLoaderTest {
    private static final String SAMPLE = "{\"operation\":\"truncate\",\"table\":\"t\"}";
    private static final String DROP_ALL = """
            import dev.spoor.change.Transaction;
            class DropAll implements dev.spoor.filter.Filter {
                public Transaction filter(Transaction given) { return given.withChanges(java.util.List.of()); }
            }""";
    private static final String FOR_KFS = """
            import com.kingbase.flysync.replicator.filter.Filter;
            public class Old implements Filter {}""";

    @TempDir
    Path home;

    @Test
    void aSourceIsCompiledWithTheOthersThatItNeeds() throws IOException {
        write(
                "processors/Nothing.java",
                "class Nothing { static <T> java.util.List<T> list() { return java.util.List.of(); } }");
        write("processors/dropall.java", "\uFEFF" + DROP_ALL.replace("java.util.List.of", "Nothing.list"));

        assertThat(run(FilterChain.of("DropAllFilter"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            withChanges                | withChange                     | processors/DropAll.java:3: cannot find symbol
            implements dev.spoor.filter.Filter | ''                     | needs one class that implements dev.spoor.filter.Filter
            public Transaction         | DropAll(int n) {} public Transaction | Give DropAll a constructor without parameters
            java.util.List.of()        | given.changes().subList(0, 5)  | failed at DropAll.java:3
            """)
    void aFaultIsNamed(String right, String wrong, String message) throws IOException {
        write("processors/DropAll.java", DROP_ALL.replace(right, wrong));

        assertThatThrownBy(() -> run(FilterChain.of("dropall"))).hasMessageContaining(message);
    }

    @Test
    void aClassInAJarIsNamedByTheRouteOrByTheClassLine() throws IOException {
        try (URLClassLoader jar = jarOf(".", write("DropAll.java", "package shop;" + DROP_ALL))) {
            assertThat(run(FilterChain.of("shop.DropAll").classLoader(jar))).isEmpty();
            assertThat(run(declared("shop.DropAll").classLoader(jar))).isEmpty();
        }
    }

    @ParameterizedTest(name = "the jar has {0}")
    @ValueSource(strings = {".", "Old.class"})
    void aClassForKfsIsRefusedWithOrWithoutTheVendorsClasses(String content) throws IOException {
        Path vendors =
                write("Filter.java", "package com.kingbase.flysync.replicator.filter; public interface Filter {}");

        try (URLClassLoader jar = jarOf(content, vendors, write("Old.java", FOR_KFS))) {
            assertThatThrownBy(() -> run(declared("Old").classLoader(jar)))
                    .hasMessageStartingWith("The class Old is a Java filter for KFS or Tungsten")
                    .hasMessageContaining("Port it");
        }
    }

    @Test
    void aSourceForKfsIsRefused() throws IOException {
        write("processors/Old.java", FOR_KFS);

        assertThatThrownBy(() -> run(FilterChain.of("old")))
                .hasMessageStartingWith("processors/Old.java is a Java filter for KFS or Tungsten");
    }

    private static FilterSetup declared(String type) {
        return FilterChain.of("mine").properties(Map.of("replicator.filter.mine", type));
    }

    private List<String> run(FilterSetup filter) {
        return new Trial(filter.home(home)).json(SAMPLE);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        return Files.writeString(home.resolve(name), text);
    }

    private URLClassLoader jarOf(String content, Path... sources) throws IOException {
        String classes = home.resolve("classes").toString();
        String classPath = System.getProperty("java.class.path") + java.io.File.pathSeparator + classes;
        for (Path source : sources) {
            JdkTool.run("javac", "-proc:none", "-cp", classPath, "-d", classes, source.toString());
        }
        Path jar = home.resolve("mine.jar");
        JdkTool.run("jar", "cf", jar.toString(), "-C", classes, content);
        return new URLClassLoader(new URL[] {jar.toUri().toURL()});
    }
}
