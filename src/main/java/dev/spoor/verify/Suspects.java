package dev.spoor.verify;

import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.Row;
import dev.spoor.verify.SortedEntries.Cursor;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys under which the target has stood still, and has differed from the source at every look. A value that moves on
 * the target is being written by the stream, which clears its column; a busy row's other columns stay under suspicion.
 */
final class Suspects implements AutoCloseable {
    /** An entry's numbers are these two, and then the evidence for each column. */
    private static final int WANTED = 0;

    private static final int HELD = 1;
    private static final int COLUMNS = 2;

    private SortedEntries entries = new SortedEntries();
    private BitSet buckets = new BitSet();

    /**
     * One of them.
     *
     * @param rows more than one only for duplicates
     * @param columns those that differ, as {@link Fingerprints#nameOf} numbers them
     */
    record Suspect(Kind kind, Row key, long rows, List<Integer> columns) {}

    /** The first look. */
    void addAll(SortedEntries source, SortedEntries target) {
        Difference.between(source, target, difference -> add(difference.either().with(numbersOf(difference))));
    }

    /** Another look, which must show all rows of the suspects' keys. */
    void retain(SortedEntries source, SortedEntries target) {
        try (SortedEntries earlier = entries) {
            entries = new SortedEntries();
            buckets = new BitSet();
            Cursor cursor = earlier.cursor();
            Difference.between(source, target, difference -> {
                Entry suspect = seek(cursor, difference.either());
                long[] numbers = numbersOf(difference);
                if (suspect != null && keepWhatPersists(numbers, suspect.numbers)) {
                    add(suspect.with(numbers));
                }
            });
        }
    }

    long size() {
        return entries.size();
    }

    BitSet buckets() {
        return buckets;
    }

    void forEach(Consumer<Suspect> each) {
        Cursor cursor = entries.cursor();
        for (Entry entry = cursor.advance(); entry != null; entry = cursor.advance()) {
            long[] numbers = entry.numbers;
            each.accept(new Suspect(
                    Difference.kindOf(numbers[WANTED], numbers[HELD]),
                    entry.row,
                    Difference.sizeOf(numbers[WANTED], numbers[HELD]),
                    IntStream.range(0, numbers.length - COLUMNS)
                            .filter(column -> numbers[COLUMNS + column] != 0)
                            .boxed()
                            .toList()));
        }
    }

    /** Empties it. */
    @Override
    public void close() {
        entries.close();
        buckets = new BitSet();
    }

    private void add(Entry suspect) {
        entries.add(suspect);
        buckets.set(suspect.bucket);
    }

    private static long[] numbersOf(Difference difference) {
        long[] numbers = new long[COLUMNS + difference.either().numbers.length];
        numbers[WANTED] = difference.wanted();
        numbers[HELD] = difference.held();
        for (int i = COLUMNS; i < numbers.length; i++) {
            numbers[i] = difference.evidence(i - COLUMNS);
        }
        return numbers;
    }

    /** Returns whether anything does. */
    private static boolean keepWhatPersists(long[] now, long[] earlier) {
        boolean any = now[WANTED] != now[HELD];
        for (int i = COLUMNS; i < now.length; i++) {
            now[i] = now[i] == earlier[i] ? now[i] : 0;
            any |= now[i] != 0;
        }
        return any
                && now[HELD] == earlier[HELD]
                && Difference.kindOf(now[WANTED], now[HELD]) == Difference.kindOf(earlier[WANTED], earlier[HELD]);
    }

    private static @Nullable Entry seek(Cursor cursor, Entry key) {
        for (Entry next = cursor.current(); next != null; next = cursor.current()) {
            int order = Entry.BY_KEY.compare(next, key);
            if (order >= 0) {
                return order == 0 ? next : null;
            }
            cursor.advance();
        }
        return null;
    }
}
