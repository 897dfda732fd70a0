package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.delete;
import static dev.spoor.filter.Trial.insert;
import static dev.spoor.filter.Trial.table;
import static dev.spoor.filter.Trial.update;
import static dev.spoor.filter.Trial.withRules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.Change;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.Table;
import dev.spoor.filter.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkipEventByValueTest {
    static final String DRAFTS = "{'column': 'status', 'function': 'startsWith', 'value': 'draft'}";
    static final String JUNK = "{'column': 'note', 'function': 'equals', 'value': 'junk'}";

    @TempDir
    Path home;

    @Test
    void withNoOldImageAnUpdateIsAnUpsertOrADeleteIfPresent() {
        Trial trial = skipping(DRAFTS, ORDERS);

        assertThat(trial.passEachKind())
                .containsExactly(
                        "insert orders 1,paid,a",
                        "update orders 1,paid,b EITHER",
                        "update orders 1,?,? > 2,paid,~ EITHER",
                        "update orders 2,sent,? EITHER",
                        "delete orders 2,?,? EITHER",
                        "Truncate orders");
        assertThat(trial.pass(
                        insert(ORDERS, "1,draft,a"),
                        update(ORDERS, "2,draft,secret"),
                        update(ORDERS, "3,?,?", "4,draft,secret")))
                .containsExactly("delete orders 2,?,? EITHER", "delete orders 3,?,? EITHER");
        assertThat(trial.copy(ORDERS, "1,draft,a", "2,~,b"))
                .containsExactly("RefreshBegin orders", "insert orders 2,~,b", "RefreshEnd orders");
    }

    @Test
    void withAnOldImageOnlyARowThatCrossesChangesItsOperation() {
        assertThat(skipping(DRAFTS, ORDERS)
                        .pass(
                                update(ORDERS, "1,paid,a", "1,sent,a"),
                                update(ORDERS, "2,draft,a", "2,draft-2,a"),
                                update(ORDERS, "3,draft,secret", "4,paid,b"),
                                update(ORDERS, "5,paid,a", "6,draft,secret"),
                                delete(ORDERS, "7,draft,a"),
                                delete(ORDERS, "8,paid,a")))
                .containsExactly(
                        "update orders 1,paid,a > 1,sent,a",
                        "insert orders 4,paid,b EITHER",
                        "delete orders 5,?,? EITHER",
                        "delete orders 8,paid,a");
    }

    @Test
    void aKeylessRowLeavesByItsWholeOldImage() {
        assertThat(skipping(DRAFTS, KEYLESS)
                        .pass(
                                update(KEYLESS, "paid,a", "draft,a"),
                                update(KEYLESS, "draft,a", "paid,b"),
                                delete(KEYLESS, "draft,a")))
                .containsExactly("delete log paid,a EITHER", "insert log paid,b EITHER");
    }

    @Test
    void aTestOfTheKeyNeedsNoOldImage() {
        Trial trial = skipping("{'column': 'id', 'function': '>', 'value': 10}", ORDERS);

        assertThat(trial.pass(
                        update(ORDERS, "1,a,?"),
                        update(ORDERS, "11,a,b"),
                        update(ORDERS, "12,?,?", "2,a,b"),
                        delete(ORDERS, "13,?,?")))
                .containsExactly("update orders 1,a,?", "insert orders 2,a,b EITHER");
        assertThatThrownBy(() -> trial.pass(update(ORDERS, "12,?,?", "2,a,?")))
                .hasMessageContaining("REPLICA IDENTITY FULL");
    }

    @Test
    void aTestedValueThatIsAbsentDidNotChange() {
        assertThat(skipping(JUNK, ORDERS).pass(update(ORDERS, "1,paid,?")))
                .containsExactly("update orders 1,paid,? IF_PRESENT");
    }

    @Test
    void anAbsentValueStopsOnlyWhereTheOthersLeaveItOpen() {
        Trial trial = skipping("{'operator': 'or', 'conditions': [" + DRAFTS + "," + JUNK + "]}", ORDERS);

        assertThat(trial.pass(update(ORDERS, "1,draft,?"))).containsExactly("delete orders 1,?,? EITHER");
        assertThatThrownBy(() -> trial.pass(update(ORDERS, "4711,paid,?")))
                .hasMessageContainingAll("public.orders", "REPLICA IDENTITY FULL")
                .hasMessageNotContaining("4711");
    }

    @Test
    void anUpsertFromAnEarlierStepIsNeverLost() {
        Trial trial = skipping(JUNK, ORDERS);

        assertThat(trial.pass(insert(ORDERS, "1,a,junk").expecting(Expect.EITHER)))
                .containsExactly("delete orders 1,?,? EITHER");
        assertThatThrownBy(() -> trial.pass(update(ORDERS, "1,a,?").expecting(Expect.EITHER)))
                .hasMessageContaining("REPLICA IDENTITY FULL");
    }

    @Test
    void theOperatorMayStandOnTheListOrOnItsEntries() {
        String onEntries = "{'column': '', 'function': '', 'value': '', 'conditions': ["
                + DRAFTS.replace("}", ", 'operator': 'OR'}") + "," + JUNK + "]}";
        Change[] rows = {insert(KEYLESS, "draft,a"), insert(KEYLESS, "draft,junk"), insert(KEYLESS, "paid,a")};

        assertThat(skipping(onEntries, KEYLESS).pass(rows)).containsExactly("insert log paid,a");
        assertThat(skipping("{'conditions': [" + DRAFTS + "," + JUNK + "]}", KEYLESS)
                        .pass(rows))
                .containsExactly("insert log draft,a", "insert log paid,a");
        assertThatThrownBy(() -> skipping(onEntries.replace("'column': '',", "'operator': 'and',"), KEYLESS))
                .hasMessageContaining("nest the conditions");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bigint       | >                | 9007199254740992            | 9007199254740993          | 9007199254740992
            numeric      | >=               | 0.10000000000000000001      | 0.10000000000000000001    | 0.1
            numeric      | ==               | '10'                        | 10.00                     | 10.01
            numeric      | <>               | 1                           | NaN                       | ~
            double       | <                | 0                           | -Infinity                 | 1e-300
            date         | <                | '2026-01-01'                | 0044-03-15 BC             | 10000-01-01
            date         | <                | '2026-01-01 08:00'          | 2026-01-01                | infinity
            timestamp    | <=               | '2026-01-01'                | 2026-01-01 00:00:00       | 2026-01-01 00:00:00.5
            timestamp    | >                | '2026-01-01T10:00:00.50'    | 2026-01-01 10:00:00.51    | -infinity
            timestamptz  | =                | '2026-01-01 08:00:00+08:00' | 2026-01-01 00:00:00+00    | 2026-01-01 08:00:00+00
            timestamptz  | >                | '2026-01-01 08:00:00'       | 2026-01-01 08:00:00.1+00  | 2026-01-01 08:00:00+00
            time         | >=               | '12:00'                     | 24:00:00                  | 11:59:59.9
            boolean      | ==               | true                        | t                         | f
            character(4) | equals           | 'ab'                        | `ab  `                    | `abc `
            text         | equalsIgnoreCase | 'é'                         | É                         | e
            text         | endsWith         | '测试'                       | a测试                      | 测试a
            text         | CONTAINS         | '.'                         | a.b                       | ab
            """)
    void valuesAreComparedExactly(String type, String function, String value, String dropped, String kept) {
        Table typed = table("public.t", "v " + type);
        Trial trial = skipping("{'column': 'v', 'function': '" + function + "', 'value': " + value + "}", typed);

        assertThat(trial.pass(insert(typed, dropped), insert(typed, kept))).containsExactly("insert t " + kept);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stauts | equals    | x   | Did you mean status?
            status | startWith | x   | Did you mean startsWith?
            status | >         | x   | compares only numbers
            id     | >         | ten | is not a number
            status | contains  | ''  | would drop every row
            """)
    void aTestThatMakesNoSenseIsRefused(String column, String function, String value, String message) {
        String test = "{'column': '%s', 'function': '%s', 'value': '%s'}".formatted(column, function, value);

        assertThatThrownBy(() -> skipping(test, ORDERS)).hasMessageContaining(message);
    }

    private Trial skipping(String condition, Table table) {
        String rules = "{'" + table + "': {'condition': " + condition + "}}";
        return new Trial(withRules(home, "skipeventbyvalue", rules.replace('\'', '"')), table);
    }
}
