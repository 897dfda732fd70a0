package dev.spoor.filter.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.filter.FilterChain;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LifeCycleTest extends WithScript {
    @Test
    void aScriptIsPreparedCalledAndReleasedAndKeepsItsGlobals() {
        var filter = script("""
                var properties = "overwritten after this has run";
                function prepare() { calls = [filterProperties.getString("rule"), properties.getString("other")]; }
                function translate(event) {
                  thread.sleep(1);
                  logger.debug(event);
                  calls.push(event.getMetadataOption("spoor.kind") + event.getSeqno());
                }
                function release() {
                  var file = java.nio.file.Path.of(properties.getString("replicator.home.dir"), "calls");
                  java.nio.file.Files.writeString(file, calls.join());
                }""").properties(Map.of("replicator.filter.s.rule", "0000", "other", "x"));

        assertThat(run(filter, INSERT + together(UPDATE + DELETE))).hasSize(3);

        assertThat(home.resolve("calls")).hasContent("0000,x,shape-1,log0,log1");
    }

    @ParameterizedTest
    @CsvSource({"null, 0", "event, 1", "undefined, 1", "false, 1"})
    void onlyNullDropsTheEvent(String result, int kept) {
        assertThat(run(script("function filter(event) { return " + result + "; }"), INSERT))
                .hasSize(kept);
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.kingbase.flysync", "com.continuent.tungsten"})
    void theVendorsClassLineNamesAScriptWhereverItIs(String vendor) {
        write("processors/moved.js", "\uFEFF// 冗杂数据\r\nfunction filter(event) { return null; }\r\n");
        var filter = FilterChain.of("useless")
                .home(home)
                .properties(Map.of(
                        "replicator.filter.useless",
                        vendor + ".replicator.filter.JavaScriptFilter",
                        "replicator.filter.useless.script",
                        "${replicator.home.dir}/support/filters-javascript/moved.js"));

        assertThat(run(filter, INSERT)).isEmpty();
    }

    @Test
    void namesIgnoreCaseAndSuffix() {
        write("processors/DropAll.js", "function filter(event) { return null; }");

        assertThat(run(FilterChain.of("dropallFilter").home(home), INSERT)).isEmpty();
        assertStops(FilterChain.of("dropal").home(home), INSERT).contains("Did you mean DropAll?");
    }

    @Test
    void filesThatCannotRunAreRefused() throws IOException {
        assertStops(script("function filtre(event) {}"), INSERT).contains("has no function filter(event)");
        assertStops(script("").option("script", "gone.js"), INSERT).contains("is missing", "gone.js");
        assertStops(script("").option("timeLimit", "1m"), INSERT).contains("Give a number of seconds");

        Files.writeString(home.resolve("processors/s.js"), "// 冗杂数据", Charset.forName("GBK"));
        assertStops(FilterChain.of("s").home(home), INSERT).contains("processors/s.js is not UTF-8");

        write("processors/S.java", "");
        assertStops(script(""), INSERT).contains("Both S.java and s.js");
    }
}
