package dev.spoor.sink.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Transaction;
import dev.spoor.sink.jdbc.JdbcOptions.Conflicts;
import dev.spoor.sink.jdbc.JdbcOptions.ExistingRows;
import dev.spoor.sink.jdbc.RandomHistory.Shape;
import dev.spoor.sink.jdbc.postgres.PostgresDialect;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The planner gives the same table, and meets the same conflicts, as applying the changes one by one. Both ways run on a
 * real server; where the target starts equal to the source, both must also end equal to a model of the source.
 */
class PlannerPropertyTest {
    private static final int SEEDS = 24;

    private record Step(int value) implements Position {
        @Override
        public boolean covers(Position other) {
            return value >= ((Step) other).value;
        }

        @Override
        public String stored() {
            return Integer.toString(value);
        }
    }

    /** The rows, or the message of the stop; and the conflicts that were settled. */
    private record Outcome(List<String> rows, List<String> conflicts) {}

    @ParameterizedTest
    @EnumSource
    void setsGiveWhatSingleChangesGive(Shape shape) throws SQLException {
        int netted = 0;
        try (Database target = Postgres.target().createDatabase()) {
            for (int seed = 0; seed < SEEDS; seed++) {
                Random random = new Random(seed);
                boolean tampered = seed % 2 == 1;
                Conflicts policy = List.of(Conflicts.values()).get(seed / 2 % Conflicts.values().length);
                RandomHistory history = new RandomHistory(shape, random, tampered);
                JdbcOptions options = new JdbcOptions(
                        "s",
                        "t",
                        new dev.spoor.jdbc.Database("target", target.url(), null, null),
                        policy,
                        ExistingRows.MERGE,
                        JdbcOptions.Mode.MIRROR,
                        null,
                        JdbcOptions.Triggers.REFUSE);

                Outcome planned = apply(target, options, history, List.of(history.changes()));
                Outcome single = apply(
                        target,
                        options,
                        history,
                        history.changes().stream().map(List::of).toList());

                assertThat(planned).as("seed %d", seed).isEqualTo(single);
                if (!tampered) {
                    assertThat(planned.conflicts()).as("seed %d", seed).isEmpty();
                    assertThat(target.query(shape.sourceColumns()))
                            .as("seed %d", seed)
                            .containsExactlyInAnyOrderElementsOf(history.rowsAtTheEnd());
                }
                netted += isNetted(options, history) ? 1 : 0;
            }
        }
        assertThat(netted).as("histories that were planned as sets").isGreaterThanOrEqualTo(SEEDS / 4);
    }

    private static Outcome apply(
            Database target, JdbcOptions options, RandomHistory history, List<List<RowChange>> writes) {
        target.sql("DROP TABLE IF EXISTS t, spoor_bookmark, spoor_writer; " + history.setUp());
        List<String> conflicts = new ArrayList<>();
        try (JdbcSink sink = new JdbcSink(options, conflicts::addAll)) {
            sink.prepare(Catalog.of(List.of(history.table())), sink.open());
            IntStream.range(0, writes.size()).forEach(i -> sink.write(List.of(transaction(i, writes.get(i)))));
            sink.commit(new Bookmark("end", Map.of()));
        } catch (SpoorException stop) {
            assertThat(stop.kind()).as("%s", stop).isEqualTo(SpoorException.Kind.STOPPED);
            return new Outcome(List.of(stop.getMessage()), List.of());
        }
        return new Outcome(target.query("SELECT t::text FROM t ORDER BY 1"), conflicts);
    }

    private static boolean isNetted(JdbcOptions options, RandomHistory history) throws SQLException {
        Target target = new PostgresDialect().connect(options);
        try {
            return NetChange.of(new Mapping(history.table(), target.describe("public", "t")), history.changes())
                    != null;
        } finally {
            target.close();
        }
    }

    private static Transaction transaction(int number, List<RowChange> changes) {
        return new Transaction(
                Transaction.Kind.LOG,
                "",
                Instant.EPOCH,
                new Step(number),
                0,
                true,
                List.<Change>copyOf(changes),
                Map.of());
    }
}
