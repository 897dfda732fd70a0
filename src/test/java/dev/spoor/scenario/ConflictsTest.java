package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each policy does when one row of the target is not as a change expects, among few changes and among many. */
@ParameterizedClass(name = "among {0} other rows")
@ValueSource(ints = {1, Scenario.BULK})
class ConflictsTest extends TwoDatabases {
    private static final String KEY = "582046";
    private static final String STOPS = "stops";

    private final int others;

    ConflictsTest(int others) {
        this.others = others;
    }

    @ParameterizedTest
    @CsvSource({"converge, stops", "stop, stops", "sourceWins, source", "targetWins, target"})
    void anInsertFindsItsKey(String policy, String outcome) {
        begin(policy);
        target.sql("insert into item values (" + KEY + ", 'target')");
        source.sql(insertRows("source"));

        require(outcome, others);
    }

    @ParameterizedTest
    @CsvSource({"converge, source", "stop, stops", "sourceWins, source", "targetWins, absent"})
    void anUpdateMissesItsRow(String policy, String outcome) {
        loseARow(policy, "small");
        source.sql("update item set writer = 'source'");

        require(outcome, others);
    }

    @ParameterizedTest
    @CsvSource({"converge, stops", "stop, stops", "sourceWins, stops", "targetWins, absent"})
    void anUpdateMissesARowThatItDoesNotFullyKnow(String policy, String outcome) {
        loseARow(policy, "large".repeat(2000));
        source.sql("update item set writer = 'source'");

        require(outcome, others);
    }

    @ParameterizedTest
    @CsvSource({"converge, absent", "stop, stops", "sourceWins, absent", "targetWins, absent"})
    void aDeleteMissesItsRow(String policy, String outcome) {
        loseARow(policy, "small");
        source.sql("delete from item");

        require(outcome, 0);
    }

    private void begin(String policy) {
        source.sql("""
                create table item(id int primary key, writer text, body text);
                alter table item alter body set storage external""");
        replication.sinkOption("conflicts", policy).mustCatchUp();
    }

    private void loseARow(String policy, String body) {
        begin(policy);
        source.sql(insertRows("before") + "; update item set body = '" + body + "' where id = " + KEY);
        replication.mustCatchUp();
        target.sql("delete from item where id = " + KEY);
    }

    private String insertRows(String writer) {
        return "insert into item select g, '%s' from (select generate_series(1, %d) union all select %s) ids(g)"
                .formatted(writer, others, KEY);
    }

    /** The outcome is a stop that leaves the target as it was, or the writer of the row in question. */
    private void require(String outcome, int otherRows) {
        if (outcome.equals(STOPS)) {
            String before = target.value("select string_agg(id || writer, ',' order by id) from item");
            assertThat(replication.mustStop()).contains("item", KEY);
            assertThat(target.value("select string_agg(id || writer, ',' order by id) from item"))
                    .isEqualTo(before);
            return;
        }
        Status status = replication.mustCatchUp();
        assertThat(status.conflicts()).isEqualTo(1);
        assertThat(target.value("select coalesce(min(writer), 'absent') from item where id = " + KEY))
                .isEqualTo(outcome);
        assertThat(target.query("select writer from item where id <> " + KEY))
                .hasSize(otherRows)
                .allMatch("source"::equals);
    }
}
