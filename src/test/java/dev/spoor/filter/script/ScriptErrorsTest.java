package dev.spoor.filter.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptErrorsTest extends WithScript {
    private static final String SECRET = "{'operation':'insert','table':'t','after':{'id':1,'v':'hunter2 4111'}}";

    @Test
    void aSyntaxErrorNamesItsLine() {
        assertStops(script("function filter(event) {\n  for (int i = 0; i < 1; i++) {}\n}"), INSERT)
                .startsWith("processors/s.js:2: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            throw new Error('no ' + value)                      | Error: no hunter2 4111
            throw 'plain'                                       | plain
            rowChanges.size()                                   | "rowChanges" is not defined
            value.startWith('0')                                | startWith
            row.get(9)                                          | java.lang.IndexOutOfBoundsException
            row.get(1).setValue(undefined)                      | setValue was given undefined
            orc.keepRows(each => {})                            | returned nothing
            (function again() { again(); })()                   | calls itself without end
            new com.kingbase.flysync.replicator.dbms.RowIdData()| Spoor has no class RowIdData
            throw new com.continuent.tungsten.replicator.ReplicatorException('mine') | ReplicatorException: mine
            """)
    void aFailureNamesItsLineAndTheSample(String statement, String cause) {
        assertStops(forEachRow("var value = row.get(1).getValue();\n" + statement + ";"), SECRET)
                .startsWith("processors/s.js:2: ")
                .contains(cause)
                .endsWith("(at samples:1)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java.lang.Integer.parseInt(value)",
                "java.lang.Integer.parseInt(value.substring(1).toUpperCase())",
                "value.missing()",
                "undefined[value]",
                "row.get(value)",
                "new RegExp('(' + value)",
                "eval(String(value))",
                "orc.setAction(value)",
                "row.get(0).setValue(value)"
            })
    void noMessageQuotesAValueByItself(String statement) {
        assertStops(forEachRow("var value = row.get(1).getValue(); " + statement + ";"), SECRET)
                .doesNotContainIgnoringCase("unter2", "4111");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (true) {}",
                "while (true) { try { for (;;) {} } catch (e) {} }",
                "thread.sleep(1e9);",
                "while (true) { try { thread.sleep(1e9); } catch (e) {} }",
                "/^(a+)+b/.test('a'.repeat(80));"
            })
    void anEndlessCallMeetsTheTimeLimit(String statement) {
        assertStops(forEachRow("\n" + statement).option("timeLimit", "2"), INSERT)
                .startsWith("processors/s.js:2: The script has run for 2 s in one call.");
        assertThat(Thread.interrupted()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rows.remove(0)                                        | it has 1 rows of values and 2 of keys
            rows.remove(0); keys.remove(1)                        | paired with the keys of another row
            rows.get(0).remove(1)                                 | a row has 2 values for 3 columns
            specs.remove(1); for (var row of rows) row.remove(2)  | the value of v stands in the place of w
            keySpecs.clear(); for (var key of keys) key.clear()   | lack id, which is needed to find the row
            orc.setColumnValues([1, 2])                           | holds something that is no List
            specs.get(2).setName('v')                             | has no name, or that of another
            """)
    void whatIsOutOfStepIsCaught(String statement, String cause) {
        assertStops(forEachChange("if (rows.size() > 0) { " + statement + " }"), together(UPDATE + UPDATE))
                .startsWith("processors/s.js: ")
                .contains(cause);
    }

    @Test
    void aKeyCannotBeDropped() {
        assertStops(forEachChange("specs.remove(0);"), INSERT).contains("drops public.t.id, which is part of the key");
    }

    @Test
    void noSqlComesFromAScript() {
        assertStops(
                        script(
                                "function filter(e) { if (e.getSeqno() >= 0) e.getData().get(0).setQuery('DROP TABLE t'); }"),
                        TRUNCATE)
                .contains("rewrites the truncate of public.t");
        assertStops(forEachChange("event.getData().add(new dbms.StatementData('SET x=1'));"), INSERT)
                .contains("adds a statement");
        assertStops(forEachChange("specs.get(1).setTypeDescription('text); drop table t; --');"), INSERT)
                .contains("s.js:1: A type is not written as one");
    }
}
