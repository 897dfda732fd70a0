package dev.spoor.verify;

import dev.spoor.change.Leeway.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has become of comparing one table of one sink.
 *
 * @param table its name on the target
 * @param rows how many the source has for it
 * @param examples the first few of each kind
 * @param faults a sentence on each thing that the target's table lacks
 * @param notes sentences on what was not compared, and on what may be so on purpose
 * @param repaired set if a repair has been made
 */
public record Verdict(
        String subscription,
        String sink,
        String table,
        State state,
        long rows,
        Counts found,
        List<Example> examples,
        List<String> faults,
        List<String> notes,
        @Nullable Repaired repaired) {

    public enum State {
        EQUAL,
        DIFFERENT,
        /** Rows differ, but the sink did not catch up in time, so lag may be the cause. */
        UNDECIDED,
        /** It was different, and a repair has left no difference. */
        REPAIRED
    }

    /** Numbers of rows. */
    public record Counts(long missing, long extra, long differing) {
        public static final Counts NONE = new Counts(0, 0, 0);

        public long of(Kind kind) {
            return switch (kind) {
                case MISSING -> missing;
                case EXTRA -> extra;
                case DIFFERING -> differing;
            };
        }

        public long total() {
            return missing + extra + differing;
        }

        Counts plus(Kind kind, long rows) {
            return new Counts(
                    missing + (kind == Kind.MISSING ? rows : 0),
                    extra + (kind == Kind.EXTRA ? rows : 0),
                    differing + (kind == Kind.DIFFERING ? rows : 0));
        }
    }

    /**
     * A key that is off.
     *
     * @param key by column, in their order. In a table with no key, the values that no filter has replaced
     * @param rows more than one only for duplicates
     * @param columns the names of those that differ
     */
    public record Example(Kind kind, Map<String, @Nullable String> key, long rows, List<String> columns) {}

    /**
     * What a repair has done.
     *
     * @param written the changes that it has sent to the exits and the sink
     * @param left what still differed after them
     */
    public record Repaired(Counts written, Counts left) {}

    public boolean isRight() {
        return state == State.EQUAL || state == State.REPAIRED;
    }

    Verdict after(Repaired repair) {
        State now = repair.left.total() == 0 && faults.isEmpty() ? State.REPAIRED : State.DIFFERENT;
        return new Verdict(subscription, sink, table, now, rows, found, examples, faults, notes, repair);
    }

    Verdict noting(String note) {
        List<String> all = Stream.concat(notes.stream(), Stream.of(note)).toList();
        return new Verdict(subscription, sink, table, state, rows, found, examples, faults, all, repaired);
    }
}
