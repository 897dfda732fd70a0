package dev.spoor.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.filter.FilterChain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the files that docs/scripts.md shows. */
class ExamplesTest {
    private static final Path EXAMPLES = Path.of("processors", "examples");

    @Test
    void theScriptAndTheJavaFilterRunInAHome(@TempDir Path home) throws IOException {
        Path processors = Files.createDirectory(home.resolve("processors"));
        Files.copy(EXAMPLES.resolve("warehouse.js"), processors.resolve("warehouse.js"));
        Files.copy(EXAMPLES.resolve("DropEmpty.java"), processors.resolve("DropEmpty.java"));
        Trial trial = new Trial(FilterChain.of("warehouse,dropempty").home(home).option("dropempty.column", "state"));

        assertThat(trial.json("""
                        {"operation":"insert","table":"t","after":{"id":1,"state":"draft"}}
                        {"operation":"insert","table":"t","after":{"id":2,"state":null}}
                        {"operation":"insert","table":"t","after":{"id":3,"state":"paid"}}""")).containsExactly("""
                        {"operation":"insert","schema":"dw","table":"t","after":{"id":3,"state":"paid"}}""");
    }
}
