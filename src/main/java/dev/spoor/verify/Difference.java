package dev.spoor.verify;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Leeway.Kind;
import dev.spoor.verify.SortedEntries.Cursor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A key under which the two sides do not have the same.
 *
 * @param source its rows there, as one entry; null if there are none
 * @param wanted how many those are
 * @param held how many the target has
 */
record Difference(
        @Nullable Entry source, long wanted, @Nullable Entry target, long held) {
    private record Group(@Nullable Entry entry, long rows) {}

    /** Gives all that there are, in the order of their keys. */
    static void between(SortedEntries source, SortedEntries target, Consumer<Difference> found) {
        Cursor wanted = source.cursor();
        Cursor held = target.cursor();
        for (Entry key = least(wanted, held); key != null; key = least(wanted, held)) {
            Group here = take(wanted, key);
            Group there = take(held, key);
            Difference pair = new Difference(here.entry, here.rows, there.entry, there.rows);
            if (here.rows != there.rows
                    || IntStream.range(0, key.numbers.length).anyMatch(pair::differsIn)) {
                found.accept(pair);
            }
        }
    }

    static Kind kindOf(long wanted, long held) {
        return wanted > held ? Kind.MISSING : wanted < held ? Kind.EXTRA : Kind.DIFFERING;
    }

    /** How many rows are off. */
    static long sizeOf(long wanted, long held) {
        return Math.max(1, Math.abs(wanted - held));
    }

    Kind kind() {
        return kindOf(wanted, held);
    }

    long size() {
        return sizeOf(wanted, held);
    }

    Entry either() {
        return requireNonNull(source != null ? source : target);
    }

    /** Stands for the target's value in a column; 0 unless that differs. */
    long evidence(int number) {
        return wanted == held && differsIn(number) ? requireNonNull(target).numbers[number] | (1L << 62) : 0;
    }

    private boolean differsIn(int number) {
        long value = requireNonNull(source).numbers[number];
        return value != Fingerprints.UNKNOWN && value != requireNonNull(target).numbers[number];
    }

    private static @Nullable Entry least(Cursor one, Cursor other) {
        Entry first = one.current();
        Entry second = other.current();
        return first == null || (second != null && Entry.BY_KEY.compare(second, first) < 0) ? second : first;
    }

    private static Group take(Cursor cursor, Entry key) {
        Entry all = null;
        long rows = 0;
        for (Entry next = cursor.current();
                next != null && Entry.BY_KEY.compare(next, key) == 0;
                next = cursor.current()) {
            all = all == null ? next : sum(all, next);
            rows++;
            cursor.advance();
        }
        return new Group(all, rows);
    }

    private static Entry sum(Entry one, Entry other) {
        return one.with(IntStream.range(0, one.numbers.length)
                .mapToLong(i -> one.numbers[i] + other.numbers[i])
                .toArray());
    }
}
