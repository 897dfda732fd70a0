package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** For tests that follow the docs, on a small shop. Parts of routes are completed, and example hosts become test servers. */
abstract class ByTheDocs {
    static final String SOURCE = "from:\n  uri: cdc-postgres:shop\n  parameters: {url: \"{{source.url}}\"}\n";
    static final String SINK = "- to: {uri: \"cdc-jdbc:warehouse\", parameters: {url: \"{{target.url}}\"}}\n";

    /** The examples are of a running subscription, for which a verify would wait longer. */
    private static final String NOT_RUNNING = ".* was not running into .*\\n";

    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final ScratchHome home = new ScratchHome();

    @BeforeEach
    void openTheShop() {
        source.sql("""
                create table orders(id int primary key, status text, total numeric(9,2));
                insert into orders values (7, 'paid', 19.90)""");
        properties("");
    }

    void properties(String more) {
        home.with(
                "application.properties", "source.url=" + source.url() + "\ntarget.url=" + target.url() + "\n" + more);
    }

    void route(String from, String steps) {
        home.with("routes/route.yaml", "- route:\n" + (from + "  steps:\n" + steps.indent(4)).indent(4));
    }

    void javaRoute(String statement) {
        home.with(
                "routes/Example.java",
                "class Example extends org.apache.camel.builder.RouteBuilder { public void configure() {\n" + statement
                        + "}}");
    }

    void catchUp() {
        home.catchUp().assertDone();
    }

    /** Replaces each URL that names the host. */
    static String at(String host, String url, String text) {
        return text.replaceAll("jdbc:[\\w:]+//" + Pattern.quote(host) + "[^\\s'\"]*", Matcher.quoteReplacement(url));
    }

    /** This JVM cannot set a variable, so the placeholder gets a default. */
    static String withVariable(String name, String value, String text) {
        return text.replace("{{env:" + name + "}}", "{{env:" + name + ":" + value + "}}");
    }

    /** Calls a line that starts with bin/spoor, in this JVM. The folder stands for my-home, and a run ends once it has caught up. */
    static Call call(String line, Path folder) {
        List<String> words = new ArrayList<>(WORD.matcher(line.replaceAll("^(\\$ )?bin/spoor |\\s+[#>] .*", ""))
                .results()
                .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
                .map(word -> word.equals("my-home") ? folder.toString() : word)
                .toList());
        if (!words.contains(folder.toString())) {
            words.addAll(List.of("--home", folder.toString()));
        }
        if (words.get(0).equals("run") && !words.contains("--until-caught-up")) {
            words.add("--until-caught-up");
        }
        return Call.spoor(words.toArray());
    }

    /** Calls each command of a console block, and holds what it prints against the page, but for the figures. */
    static void replay(String console, Path folder) {
        for (String part : console.split("(?m)^(?=\\$ )", -1)) {
            Call call = call(part.lines().findFirst().orElseThrow(), folder);
            String shown = part.substring(part.indexOf('\n') + 1);
            if (shown.isEmpty()) {
                call.assertDone();
            } else {
                assertThat(withoutFigures(call.out().replaceAll(NOT_RUNNING, "")))
                        .as("%s", call)
                        .isEqualTo(withoutFigures(shown));
            }
        }
    }

    static String read(Object file) {
        return Unchecked.get(() -> Files.readString(Path.of(file.toString())));
    }

    private static String withoutFigures(String text) {
        return text.replaceAll("\\d+", "0");
    }
}
