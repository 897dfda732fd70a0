package dev.spoor.filter.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Handling;
import dev.spoor.change.RowChange;
import dev.spoor.filter.FilterChain;
import dev.spoor.filter.FilterSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UselessDataTest extends WithScript {
    @ParameterizedTest
    @CsvSource({"'', x00 x00x x", "starts, x00 x00x x", "Ends, 00x x00x x", "contains, x", "equals, 00x x00 x00x x"})
    void eachTypeTestsEveryTextColumnAndNoOther(String type, String kept) {
        String samples = Stream.of("00", "00x", "x00", "x00x", "x")
                .map(value -> "{'operation':'insert','table':'t','after':{'n':100,'a':null,'b':'" + value + "'}}\n")
                .collect(Collectors.joining());

        assertThat(changes(junk().option("type", type), together(samples)))
                .map(change -> ((RowChange) change).row().text(2))
                .containsExactly(kept.split(" ", -1));
    }

    @Test
    void withTheOldRowKnownOnlyWhatCrossesIsTurned() {
        String samples = Stream.of("a b", "a 00", "00 b", "00 001")
                .map(pair -> pair.replaceFirst(
                        "(.*) (.*)", "{'operation':'update','table':'t','before':{'v':'$1'},'after':{'v':'$2'}}\n"))
                .collect(Collectors.joining());
        String deletes = """
                {'operation':'delete','table':'t','before':{'v':'00'}}
                {'operation':'delete','table':'t','before':{'v':'b'}}
                """;

        assertThat(run(junk(), together(samples + deletes + TRUNCATE)))
                .containsExactly(
                        "update public.t before:{v:a} after:{v:b}",
                        "delete public.t before:{v:a} ?",
                        "insert public.t after:{v:b} ?",
                        "delete public.t before:{v:b}",
                        "truncate public.t");
    }

    @Test
    void withOnlyTheKeyKnownChangesBecomeUpsertsAndDeletesIfPresent() {
        String samples = UPDATE + UPDATE.replace("'d'", "'00'") + DELETE + """
                {'operation':'update','table':'t','before':{'id':1},'after':{'id':2,'v':'00','w':'d'}}
                {'operation':'update','table':'t','after':{'id':1,'w':'d'}}
                """;

        assertThat(run(junk(), together(samples)))
                .containsExactly(
                        "update public.t after:{id:1,v:c,w:d} ?",
                        "delete public.t before:{id:1} ?",
                        "delete public.t before:{id:1} ?",
                        "delete public.t before:{id:1} ?",
                        "update public.t after:{id:1,w:d} ?");
    }

    @Test
    void anUpsertFromAnEarlierFilterMayHaveToRemoveItsRow() throws IOException {
        write("processors/first.js", shipped());
        var both = FilterChain.of("first,uselessdata")
                .home(home)
                .option("first.rule", "x")
                .option("uselessdata.rule", "00");

        assertThat(run(both, "{'operation':'update','table':'t','before':{'id':1,'v':'x'},'after':{'id':1,'v':'00'}}"))
                .containsExactly("delete public.t before:{id:1} ?");
    }

    @Test
    void wrongOptionsAreRefused() {
        assertStops(FilterChain.of("uselessdata").home(home), INSERT).contains("The rule is empty");
        assertStops(junk().option("rule", ""), INSERT).contains("The rule is empty");
        assertStops(junk().option("type", "start"), INSERT).contains("It takes starts, contains, ends, equals.");
        assertStops(junk().option("typ", "ends"), INSERT).contains("has no option 'typ'");
    }

    @Test
    void aChangedRuleMeansANewCopyUnlessTheScriptWasEdited() throws IOException {
        assertThat(handling(junk())).isNotEqualTo(handling(junk().option("type", "ends")));

        write("processors/uselessdata.js", shipped().replace("\n", "\r\n"));
        assertThat(handling(junk()).keepsRows()).isFalse();

        write("processors/uselessdata.js", shipped() + "// mine");
        assertThat(handling(junk()).keepsRows()).isTrue();
    }

    private FilterSetup junk() {
        return FilterChain.of("uselessDataFilter").home(home).option("rule", "00");
    }

    private static String shipped() throws IOException {
        return Files.readString(Path.of("processors", "uselessdata.js"));
    }

    private static Handling handling(FilterSetup filter) {
        return changes(filter, INSERT).get(0).table().handling();
    }
}
