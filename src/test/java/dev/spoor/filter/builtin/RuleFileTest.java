package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.table;
import static dev.spoor.filter.Trial.withRules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Table;
import dev.spoor.filter.FilterSetup;
import dev.spoor.filter.Trial;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFileTest {
    static final Table CHINESE = table("public.订单", "*编号 integer", "备注 text");

    @TempDir
    Path home;

    @Test
    void jsonMayHaveCommentsTrailingCommasAByteOrderMarkAndCrLf() {
        String rules =
                "\uFEFF/* 规则 */ [\r\n{\"schema\": \"public\", // ours\r\n\"table\": \"订单\", \"columns\": [\"备注\",],},\r\n]\r\n";

        assertThat(new Trial(withRules(home, "dropcolumn", rules), CHINESE).shapes())
                .containsExactly("public.订单(*编号)");
    }

    @Test
    void soMayCsv() {
        String rules =
                "\uFEFF# 规则\r\n\r\n,,,,,\r\n public , 订单 ,*,-,\"a, #b\",-,, # why\r\n*,*,备注,-,-,no#1\r\npublic,*,*,shop,-,-# why";

        assertThat(new Trial(withRules(home, "rename", rules), CHINESE).shapes())
                .containsExactly("shop.a, #b(*编号,no#1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dropcolumn       | ``                                         | It has nothing where [{
            dropcolumn       | []                                         | holds no rule
            dropcolumn       | [{"schema": "public"                       | rules:1: This is no JSON
            dropcolumn       | [] []                                      | This is no JSON
            dropcolumn       | {"schema": "public"}                       | a JSON object where [{
            dropcolumn       | [{"schema": "a", "tabel": "b"}]            | Did you mean table?
            dropcolumn       | [{"schema": "a", "columns": []}]           | lacks "table"
            dropcolumn       | [{"schema": "a", "table": "b"}]            | "columns"
            skipeventbyvalue | {"a.b": {}, "a.b": {}}                     | Duplicate field 'a.b'
            skipeventbyvalue | {"a.b": {"condition": {}}}                 | A condition is empty
            skipeventbytype  | {"public": {"orders": "UPSERT"}}           | cannot be 'UPSERT'
            replacestatement | [{"match": "(", "replace": ""}]            | no regular expression
            replacestatement | [{"match": "a", "replace": "$1"}]          | $1 cannot replace a
            rename           | # nothing                                  | holds no rule
            rename           | public,orders,*,-,sales                    | rules:1: A rule has six names
            rename           | public,"orders,*,-,sales,-                 | quotes do not pair up
            rename           | public,*,*,-,sales,-                       | Write - for it
            rename           | public,orders,note,-,-,*                   | only on the left
            """)
    void aWrongFileGetsOneClearError(String filter, String rules, String message) {
        assertThat(refusal(withRules(home, filter, rules), ORDERS))
                .startsWith("filter " + filter + ": ")
                .contains(message)
                .doesNotContain("\n", "Source:");
    }

    @Test
    void aFileInAnotherEncodingIsRefused() throws IOException {
        FilterSetup setup = withRules(home, "rename", "");
        Files.writeString(home.resolve("rules"), "public,订单,*,-,t,-", Charset.forName("GBK"));

        assertThat(refusal(setup, CHINESE)).contains("Save it as UTF-8");
    }

    @Test
    void aFileIsAlsoFoundOnTheClassPath() throws IOException {
        withRules(home, "rename", "*,log,*,-,journal,-");
        FilterSetup setup = filters("rename", "definitionsFile=rules").home(home.resolve("elsewhere"));

        assertThat(refusal(setup, KEYLESS)).contains("There is no file rules");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {home.toUri().toURL()})) {
            assertThat(new Trial(setup.classLoader(loader), KEYLESS).leaving().name())
                    .isEqualTo("journal");
        }
    }
}
