package dev.spoor.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OptionTablesTest {
    @Test
    void theyAreCurrent() throws IOException {
        for (Path page : Block.pages()) {
            String text = Files.readString(page);
            assertThat(text)
                    .as("%s. Edit the setter's Javadoc, and then run: mvn -Pdocs process-test-classes", page)
                    .isEqualTo(OptionTables.current(text));
        }
    }

    @Test
    void everyEndpointWithOptionsHasOne() throws IOException {
        List<String> shown = Block.pages().stream()
                .flatMap(page -> OptionTables.TABLE
                        .matcher(Unchecked.get(() -> Files.readString(page)))
                        .results())
                .map(found -> found.group(2))
                .toList();

        try (Stream<Path> schemes =
                Files.list(Path.of("target/classes/META-INF/services/org/apache/camel/component"))) {
            assertThat(schemes.map(file -> file.getFileName().toString()))
                    .filteredOn(scheme -> !OptionTables.optionsOf(scheme).isEmpty())
                    .hasSameElementsAs(shown);
        }
    }
}
