package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Finding;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckTest extends BetweenDatabases {
    @Test
    void itChangesNothing() {
        List<String> files = home.replicating(source, target)
                .with("application.properties", "camel.main.autoStartup=false\ncamel.routeController.enabled=true")
                .files();

        home.call("check").assertDone().isEqualToIgnoringNewLines("No findings. Ready to run: " + source.name() + ".");

        assertThat(home.files()).isEqualTo(files);
        assertThat(source.slots()).isEmpty();
        assertThat(source.query("table pg_publication")).isEmpty();
        assertThat(target.query("select relname from pg_stat_user_tables")).isEmpty();
    }

    @Test
    void allFindingsComeAtOnce() throws IOException {
        source.sql("create table notes(text text); create table memos(text text)");
        try (ClosedPort nobody = new ClosedPort()) {
            home.with("routes/a.yaml", ScratchHome.route("shop", source.url(), nobody.url()));

            assertThat(home.call("check").assertStatus(1).out())
                    .contains("notes", "memos", "REPLICA IDENTITY FULL", nobody.address(), "Fix: ", "3 findings.")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void theScriptMendsWhatWasFoundWhateverTheNames() {
        source.sql("create table \"two\nlines\rdrop table items;\"(text text)");
        home.replicating(source, target);

        source.sql(home.call("check", "--sql").assertStatus(1).out());

        assertThat(source.query("table items")).hasSize(1);
        home.call("check", "--sql").assertDone().startsWith("-- No findings.");
    }

    @Test
    void theScriptIsGroupedByPlaceAndHasWordsOnlyInComments() {
        List<Finding> findings = List.of(
                new Finding("source", "One.", "Grant it.", "GRANT a"),
                new Finding("target\nx", "Two\r\nlines\rmore.", "Restart."),
                new Finding("source", "Three.", "Grant it.", "GRANT b;"));

        assertThat(String.join("\n", new CheckReport(List.of("shop"), findings).asScript()))
                .isEqualTo("""
                        -- 3 findings.
                        -- Run each part in the database that its heading names.

                        -- ==== source ====

                        -- One.
                        -- Grant it.
                        GRANT a;

                        -- Three.
                        -- Grant it.
                        GRANT b;

                        -- ==== target
                        -- x ====

                        -- Two
                        -- lines
                        -- more.
                        -- Restart.""");
    }
}
