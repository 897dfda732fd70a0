package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.docs.FromDocs;
import dev.spoor.testing.Await;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One run through every kind of edit, under a load that shows a change that is lost or doubled. */
class ReloadIT extends BetweenDatabases {
    private static final String BANK = """
            - route:
                id: bank
                from:
                  uri: cdc-postgres:%s
                  parameters:
                    url: "{{source.url}}"
                  steps:
                    - to: {uri: "cdc-jdbc:whole", parameters: {url: "{{whole.url}}"}}
                    - to:
                        uri: cdc-filter:junk
                        parameters: {rule: a}
                    - to:
                        uri: direct:onward
            """;

    private static final String ONWARD = """
            import org.apache.camel.builder.RouteBuilder;
            class Onward extends RouteBuilder {
                public void configure() {
                    from("direct:onward").routeId("onward")
                        .to("cdc-filter:DropEmpty")
                        .to("cdc-filter:skipeventbytype?definitionsFile=rules/types.json")
                        .to("cdc-jdbc:warehouse?extraRows=delete&url={{target.url}}");
                }
            }
            """;

    private static final String TEMPLATE = """
            - routeTemplate:
                id: template
                parameters: [{name: subscription, defaultValue: %1$s}]
                from:
                  uri: "cdc-postgres:{{subscription}}"
                  parameters: {url: "%2$s"}
                  steps:
                    - to: {uri: "cdc-filter:uselessdata", parameters: {rule: junk}}
                    - to: {uri: "cdc-jdbc:%1$s", parameters: {url: "%3$s", extraRows: delete}}
            """;

    @AutoClose
    final Database otherSource = Postgres.source().createDatabase();

    @AutoClose
    final Database otherTarget = Postgres.target().createDatabase();

    /** Its sink is before the filters, so no edit gives it a new copy that would cover up a loss. */
    @AutoClose
    final Database whole = Postgres.target().createDatabase();

    @AutoClose
    Launched run;

    private int lastItem = 1;

    @Test
    void editsTakeEffectAndBrokenOnesDoNoHarm(@FromDocs(page = "editing", with = "Enabled=") String reloading)
            throws IOException {
        Bank bank = new Bank(source);
        otherSource.sql("create table t(id int primary key); insert into t values (1)");
        String route = BANK.formatted(source.name());
        String script = Files.readString(Path.of("processors/uselessdata.js"));
        String java = Files.readString(Path.of("processors/examples/DropEmpty.java"));
        String properties = reloading + "source.url=" + source.url() + "&password=hunter2\ntarget.url=" + target.url()
                + "\nwhole.url=" + whole.url() + "\n";
        home.with("application.properties", properties)
                .with("routes/bank.yaml", route)
                .with("routes/Onward.java", ONWARD)
                .with("processors/junk.js", script)
                .with("processors/DropEmpty.java", java)
                .with("rules/types.json", "{\"public\": {\"items\": \"TRUNCATE\"}}")
                .replicating(otherSource, otherTarget);
        run = new Launched(
                Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Dorg.slf4j.simpleLogger.log.org.apache.camel=info"),
                Launched.LAUNCHER,
                "run",
                "--home",
                home.folder());
        Await.until(
                run::err,
                () -> target.holds("to_regclass('items') is not null")
                        && !otherReader().isEmpty());
        List<String> otherReader = otherReader();

        try (Bank.Load load = bank.open()) {
            assertThat(arriving("'a1'", "'b1'", "null")).containsExactly("b1");

            edit("routes/bank.yaml", route.replace("url:", "ulr:"), "routes/bank.yaml:6: ", "Did you mean url?");
            assertThat(arriving("'a2'", "'b2'")).containsExactly("b2");
            edit("routes/bank.yaml", route.substring(0, route.lastIndexOf("        - to:")), "the sink warehouse");
            edit("routes/bank.yaml", route.replace("rule: a", "rule: b"), "Stopped bank. Started bank.");
            assertThat(arriving("'a3'", "'b3'")).containsExactly("a3");

            edit(
                    "processors/junk.js",
                    script + "\n}",
                    "processors/junk.js:" + (script.lines().count() + 2));
            assertThat(arriving("'a4'", "'b4'")).containsExactly("a4");
            edit("processors/junk.js", script.replace("return !row", "return !rwo"), "Started bank.");
            source.sql("insert into items values (100, 'a5'), (101, 'ab'), (102, 'b5')");
            Await.until(run::err, () -> run.err().contains("rwo"));
            edit("processors/junk.js", script.replace("|| \"starts\"", "|| \"contains\""), "Started bank.");
            arriving();
            assertThat(target.query("select name from items where id >= 100")).containsExactly("a5");

            edit("processors/DropEmpty.java", java.replace("!= null", "!= nul"), "processors/DropEmpty.java:27");
            edit("processors/DropEmpty.java", java.replace(" != null", " != \"\""), "Started onward, bank.");
            assertThat(arriving("null")).containsExactly("NULL");

            edit("rules/types.json", "{\"public\": {\"items\": \"DELETE\"}}", "Started onward, bank.");
            arriving();
            source.sql("delete from items where id = 1");
            arriving();
            assertThat(target.query("select name from items where id = 1")).containsExactly("tea");

            edit("routes/Onward.java", ONWARD.replace("extraRows", "extraRwos"), "routes/Onward.java:7: ");
            edit("routes/Onward.java", ONWARD.replace(":DropEmpty", ":junk?rule=c"), "Started onward, bank.");
            assertThat(arriving("'a6'", "'b6'", "'c6'")).containsExactly("a6");
            assertThat(otherReader()).isEqualTo(otherReader);

            Files.delete(home.folder().resolve("routes/" + otherSource.name() + ".yaml"));
            Await.until(run::err, () -> otherReader().isEmpty());
            otherSource.sql("insert into t values (2)");

            // It comes back from a template, whose filter then gets a script in place of the shipped one.
            home.with(
                    "routes/template.yaml",
                    TEMPLATE.formatted(otherSource.name(), otherSource.url(), otherTarget.url()));
            edit(
                    "application.properties",
                    properties + "camel.route-template[other].template-id=template",
                    "Starting all routes anew");
            Await.until(run::err, () -> otherSource.differencesFrom(otherTarget).isEmpty());
            edit("processors/uselessdata.js", script.replace("return !row", "return row"), "Started other.");
            Await.until(run::err, () -> otherTarget.query("table t").isEmpty());
            bank.awaitProgressOf(target);
        }

        arriving();
        assertThat(source.differencesFrom(whole)).isEmpty();
        assertThat(source.differencesFrom(target)).allMatch(difference -> difference.contains("items"));
        assertThat(run.terminate().assertStatus(0).err()).doesNotContain("\tat ", "hunter2");
        home.call("events", "--kind", "reload")
                .assertDone()
                .contains("Did you mean url?", "Reloaded rules/types.json.");
    }

    private void edit(String file, String text, String... logged) {
        int before = run.err().length();
        home.with(file, text);
        Await.until(
                () -> List.of(logged) + " in " + run.err(),
                () -> List.of(logged).stream().allMatch(run.err().substring(before)::contains));
    }

    /** Inserts items with these names, and gives those that reach the target. */
    private List<String> arriving(String... names) {
        int first = lastItem + 1;
        for (String name : names) {
            source.sql("insert into items values (" + ++lastItem + ", " + name + ")");
        }
        source.sql("insert into items values (" + ++lastItem + ", 'last')");
        Await.until(run::err, () -> target.holds("exists(select from items where id = " + lastItem + ")"));
        return target.query("select name from items where id between " + first + " and " + (lastItem - 1));
    }

    /** The process on the server that streams to the other subscription. */
    private List<String> otherReader() {
        return otherSource.query("select pid from pg_stat_replication join pg_stat_activity using (pid)"
                + " where datname = current_database() and pg_stat_replication.state = 'streaming'");
    }
}
