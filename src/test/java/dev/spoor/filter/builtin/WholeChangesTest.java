package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.update;
import static dev.spoor.filter.Trial.withRules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The filters that never look into a row. */
class WholeChangesTest {
    static final List<String> EACH_KIND = List.of(
            "insert orders 1,paid,a",
            "update orders 1,paid,b",
            "update orders 1,?,? > 2,paid,~",
            "update orders 2,sent,?",
            "delete orders 2,?,?",
            "Truncate orders");

    @TempDir
    Path home;

    @Test
    void skippedUpdatesAndDeletesLeaveATableThatKeepsRows() {
        Trial trial = skipping("{\"public\": {\"orders\": \"update, DELETE\"}}");

        assertThat(trial.passEachKind()).containsExactly("insert orders 1,paid,a", "Truncate orders");
        assertThat(trial.copy(ORDERS, "1,a,b")).contains("insert orders 1,a,b");
        assertThat(trial.leaving().handling().keepsRows()).isTrue();
    }

    @Test
    void aRowWhoseInsertWasSkippedIsNotBroughtInLater() {
        Trial trial = skipping("{\"*\": {\"*\": \"INSERT\"}}");

        assertThat(trial.passEachKind())
                .containsExactly(
                        "update orders 1,paid,b IF_PRESENT",
                        "update orders 1,?,? > 2,paid,~ IF_PRESENT",
                        "update orders 2,sent,? IF_PRESENT",
                        "delete orders 2,?,? EITHER",
                        "Truncate orders");
        assertThat(trial.copy(ORDERS, "1,a,b")).containsExactly("RefreshBegin orders", "RefreshEnd orders");
    }

    @Test
    void norDoesALaterRowFilterBringItIn() throws IOException {
        Files.writeString(home.resolve("types"), "{\"*\": {\"*\": \"INSERT\"}}");
        Files.writeString(home.resolve("values"), """
                {"orders": {"condition": {"column": "status", "function": "equals", "value": "new"}}}""");
        Trial trial = new Trial(
                filters(
                                "skipeventbytype,skipeventbyvalue",
                                "skipeventbytype.definitionsFile=types",
                                "skipeventbyvalue.definitionsFile=values")
                        .home(home),
                ORDERS);

        assertThat(trial.pass(update(ORDERS, "1,paid,a"), update(ORDERS, "1,new,a", "1,paid,a")))
                .containsExactly("update orders 1,paid,a IF_PRESENT", "update orders 1,new,a > 1,paid,a IF_PRESENT");
    }

    @Test
    void theLastMatchingRuleCounts() {
        Trial trial = skipping("{\"public\": {\"*\": \"DELETE\", \"orders\": \"INSERT\", \"orders\": \"TRUNCATE\"}}");

        assertThat(trial.passEachKind()).isEqualTo(EACH_KIND.subList(0, 5));
    }

    @Test
    void dropStatementDataDropsOnlyTruncates() {
        Trial trial = new Trial(filters("dropStatementData"), ORDERS);

        assertThat(trial.passEachKind()).isEqualTo(EACH_KIND.subList(0, 5));
        assertThat(trial.copy(ORDERS, "1,a,b")).hasSize(3);
        assertThat(trial.leaving().handling().keepsRows()).isTrue();
    }

    @Test
    void replaceStatementRewritesInOrderAndLeavesChangesAlone() {
        Trial trial = new Trial(withRules(home, "replaceStatement", """
                [{"match": "(?i)create (table)", "replace": "CREATE TEMP $1"}, {"match": "TEMP", "replace": "UNLOGGED"}]"""), ORDERS);

        assertThat(trial.leaving().handling().rewrite("CREATE TABLE t")).isEqualTo("CREATE UNLOGGED TABLE t");
        assertThat(trial.passEachKind()).isEqualTo(EACH_KIND);
        assertThat(trial.copy(ORDERS, "1,a,b")).hasSize(3);
    }

    @Test
    void delayPassesWhatIsOldEnough() {
        assertThat(new Trial(filters("delay", "delay=1"), ORDERS).passEachKind())
                .isEqualTo(EACH_KIND);
        assertThat(refusal(filters("delay", "delay=5s"))).contains("whole number");
    }

    @Test
    void delayHoldsTheLogBackUntilTheRouteStopsButNoCopy() {
        Trial trial = new Trial(filters("delay", "delay=999999999").stoppingWhen(() -> true), ORDERS);

        assertThat(trial.copy(ORDERS, "1,a,b")).hasSize(3);
        assertThatThrownBy(trial::passEachKind)
                .isInstanceOfSatisfying(
                        SpoorException.class, stop -> assertThat(stop.isFinal()).isFalse());
    }

    private Trial skipping(String rules) {
        return new Trial(withRules(home, "skipeventbytype", rules), ORDERS);
    }
}
