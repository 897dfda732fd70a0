package dev.spoor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.spi.ToolProvider;

/** Runs javac, jar and the like in this JVM. */
public final class JdkTool {
    private JdkTool() {}

    public static void run(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
