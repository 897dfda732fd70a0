package dev.spoor.verify;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.sink.Mirror;
import dev.spoor.verify.Lag.Outcome;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the rows in which one table differs. Both sides are first summed up by buckets of keys. Rows are kept only of the
 * buckets that differ, and are looked at again until lag no longer explains them.
 */
final class Comparison implements AutoCloseable {
    /** A value may change and change back between two looks, so one round that clears nobody proves too little. */
    private static final int CALM_ROUNDS = 2;

    /** Where many rows differ and the source is busy, each round clears a few. */
    private static final int MOST_ROUNDS = 10;

    private static final int MOST_GLANCES = 20;
    private static final Duration BETWEEN_GLANCES = Duration.ofMillis(10);
    private static final Duration TIME_FOR_GLANCES = Duration.ofSeconds(1);
    private static final int MOST_KEYS_LOOKED_UP = 500;
    private static final int MOST_ROWS_GLANCED_AT = 100_000;

    private final Sides sides;
    private final Fingerprints prints;
    private final Suspects suspects = new Suspects();
    private final SortedEntries wanted = new SortedEntries();
    private final SortedEntries held = new SortedEntries();
    private long rows;

    /**
     * What is compared.
     *
     * @param source reads the rows as the filters leave them
     * @param catchUp waits for the target to have all that the source has had so far
     */
    record Sides(Table table, Consumer<Consumer<Row>> source, Mirror target, Supplier<Outcome> catchUp) {}

    Comparison(Sides sides, Fingerprints prints) {
        this.sides = sides;
        this.prints = prints;
    }

    /** Tells how the last wait for the target has ended. */
    Outcome run(ThreadFactory threads) {
        BitSet buckets = differingBuckets(threads);
        if (buckets.isEmpty()) {
            return Outcome.CAUGHT_UP;
        }
        Outcome outcome = firstLook(buckets);
        if (outcome == Outcome.NOT_RUNNING && suspects.size() > 0) {
            outcome = sides.catchUp.get();
            if (outcome == Outcome.CAUGHT_UP) {
                // It has started meanwhile.
                outcome = firstLook(suspects.buckets());
            }
        }
        return outcome == Outcome.CAUGHT_UP ? outwaitLag() : outcome;
    }

    /** How many the source had at the first reading. */
    long rows() {
        return rows;
    }

    Suspects suspects() {
        return suspects;
    }

    @Override
    public void close() {
        try (suspects;
                wanted) {
            held.close();
        }
    }

    private BitSet differingBuckets(ThreadFactory threads) {
        Digest source = new Digest(prints);
        Digest target = new Digest(prints);
        AtomicBoolean givenUp = new AtomicBoolean();
        CompletableFuture<Void> reading = CompletableFuture.runAsync(
                () -> sides.target.read(sides.table, Map.of(), row -> {
                    target.add(row);
                    if (givenUp.get()) {
                        throw new CancellationException();
                    }
                }),
                task -> threads.newThread(task).start());
        try {
            sides.source.accept(row -> {
                source.add(row);
                if (reading.isCompletedExceptionally()) {
                    reading.join();
                }
            });
            reading.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof SpoorException understood ? understood : failure;
        } finally {
            givenUp.set(true);
            reading.exceptionally(toldAlready -> null).join();
        }
        rows = source.rows();
        return source.differencesFrom(target);
    }

    private Outcome firstLook(BitSet buckets) {
        readSource(buckets);
        Outcome outcome = sides.catchUp.get();
        readTarget(buckets, Map.of());
        suspects.close();
        suspects.addAll(wanted, held);
        return outcome;
    }

    /** The source is read both before and after the target, and in between the target has caught up. */
    private Outcome outwaitLag() {
        for (int round = 1, calm = 0; suspects.size() > 0; round++) {
            long before = suspects.size();
            if (round > 1) {
                Outcome outcome = sides.catchUp.get();
                lookAtTarget();
                if (outcome != Outcome.CAUGHT_UP) {
                    return outcome;
                }
            }
            glanceAtTarget();
            if (suspects.size() > 0) {
                readSource(suspects.buckets());
                suspects.retain(wanted, held);
            }
            calm = suspects.size() == before ? calm + 1 : 0;
            if (calm == CALM_ROUNDS || round == MOST_ROUNDS) {
                break;
            }
        }
        return Outcome.CAUGHT_UP;
    }

    /** Many quick looks catch a row that keeps going back and forth between a few values. */
    private void glanceAtTarget() {
        boolean areQuick = rows < MOST_ROWS_GLANCED_AT || !keysOfSuspects().isEmpty();
        long began = System.nanoTime();
        for (int glance = 0; areQuick && glance < MOST_GLANCES && suspects.size() > 0; glance++) {
            Lag.pause(BETWEEN_GLANCES);
            lookAtTarget();
            areQuick = System.nanoTime() - began < TIME_FOR_GLANCES.toNanos();
        }
    }

    private void lookAtTarget() {
        readTarget(suspects.buckets(), keysOfSuspects());
        suspects.retain(wanted, held);
    }

    /** By column; empty where the whole table has to be read. */
    private Map<Integer, Set<String>> keysOfSuspects() {
        Map<Integer, Set<String>> among = new HashMap<>();
        if (prints.isFoundByKey() && suspects.size() <= MOST_KEYS_LOOKED_UP) {
            suspects.forEach(suspect -> {
                for (int column : prints.key()) {
                    among.computeIfAbsent(column, any -> new HashSet<>())
                            .add(suspect.key().text(column));
                }
            });
        }
        return among.values().stream().anyMatch(values -> values.contains(null)) ? Map.of() : among;
    }

    private void readSource(BitSet buckets) {
        Sieve sieve = new Sieve(prints, buckets, false);
        wanted.close();
        sides.source.accept(row -> sieve.pass(row, wanted));
    }

    private void readTarget(BitSet buckets, Map<Integer, Set<String>> among) {
        Sieve sieve = new Sieve(prints, buckets, false);
        held.close();
        sides.target.read(sides.table, among, row -> sieve.pass(row, held));
    }
}
