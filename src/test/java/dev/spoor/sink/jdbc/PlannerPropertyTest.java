package dev.spoor.sink.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.sink.jdbc.JdbcOptions.Conflicts;
import dev.spoor.sink.jdbc.RandomHistory.Shape;
import dev.spoor.sink.jdbc.Scratch.Kind;
import dev.spoor.sink.jdbc.postgres.PostgresDialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The planner gives the same table, and meets the same conflicts, as applying the changes one by one on PostgreSQL does.
 * All runs on real servers; where the target starts equal to the source, it must also end equal to a model of the source.
 */
class PlannerPropertyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 12);
    /** Eight have each policy for conflicts once, on a target that was tampered with. */
    private static final int SEEDS_ELSEWHERE = SEEDS / 3;

    private static final Map<String, Outcome> ONE_BY_ONE = new ConcurrentHashMap<>();

    /** The rows, or the change at which it stopped; and the conflicts that were settled. */
    private record Outcome(List<String> rows, List<String> conflicts) {}

    private record Case(Shape shape, int seed, RandomHistory history) {
        Case(Shape shape, int seed) {
            this(shape, seed, new RandomHistory(shape, new Random(seed), seed % 2 == 1));
        }

        Conflicts policy() {
            return List.of(Conflicts.values()).get(seed / 2 % Conflicts.values().length);
        }
    }

    @ParameterizedTest
    @EnumSource
    void setsGiveWhatSingleChangesGive(Shape shape) throws SQLException {
        int netted = 0;
        try (Scratch target = new Scratch(Kind.POSTGRES)) {
            target.run(shape.create("text"));
            for (int seed = 0; seed < SEEDS; seed++) {
                Case each = new Case(shape, seed);
                requireSameOutcome(each, target, target);
                netted += isNetted(target.options(each.policy()), each.history()) ? 1 : 0;
            }
        }
        assertThat(netted).as("histories that were planned as sets").isGreaterThanOrEqualTo(SEEDS / 4);
    }

    @ParameterizedTest
    @EnumSource(names = "POSTGRES", mode = EnumSource.Mode.EXCLUDE)
    void everyDialectGivesTheSame(Kind kind) {
        try (Scratch target = new Scratch(kind);
                Scratch reference = new Scratch(Kind.POSTGRES)) {
            for (Shape shape : Shape.values()) {
                target.run(shape.create("varchar(30)"));
                reference.run(shape.create("text"));
                // Of the untampered ones, one is enough here.
                IntStream.range(0, SEEDS_ELSEWHERE)
                        .filter(seed -> seed % 2 == 1 || seed % 8 == 0)
                        .forEach(seed -> requireSameOutcome(new Case(shape, seed), target, reference));
                target.run("DROP TABLE t");
                reference.run("DROP TABLE t");
            }
        }
    }

    private static void requireSameOutcome(Case each, Scratch target, Scratch reference) {
        List<RowChange> changes = each.history().changes();
        String name = each.shape() + ", seed " + each.seed();
        Outcome single = ONE_BY_ONE.computeIfAbsent(
                name,
                first -> apply(reference, each, changes.stream().map(List::of).toList()));
        Outcome planned = apply(target, each, List.of(changes));

        assertThat(planned).as(name).isEqualTo(single);
        if (each.seed() % 2 == 0) {
            assertThat(planned.conflicts()).as(name).isEmpty();
            assertThat(target.query(each.shape().sourceColumns()))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(each.history().rowsAtTheEnd());
        }
    }

    private static Outcome apply(Scratch target, Case each, List<List<RowChange>> writes) {
        each.history().setUp(target);
        List<String> conflicts = new ArrayList<>();
        try (JdbcSink sink =
                target.sink(each.policy(), conflicts, each.history().table())) {
            writes.forEach(changes -> Scratch.write(sink, changes));
            Scratch.commit(sink);
        } catch (SpoorException stop) {
            assertThat(stop.kind()).as("%s", stop).isEqualTo(SpoorException.Kind.STOPPED);
            // A server words a duplicate in its own way.
            return new Outcome(
                    List.of(withoutSchema(stop.getMessage())
                            .replaceFirst("(?is)( t: ).*duplicate.*|( t: )Unique.*", "$1$2")),
                    List.of());
        }
        return new Outcome(
                target.query("SELECT * FROM t"),
                conflicts.stream().map(PlannerPropertyTest::withoutSchema).toList());
    }

    private static String withoutSchema(String message) {
        return message.replaceAll("(?i)\\w+\\.t:", "t:");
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
}
