package dev.spoor.verify;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.ByTable;
import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.change.Values;
import dev.spoor.sink.Mirror;
import dev.spoor.sink.Sink;
import dev.spoor.verify.Verdict.Counts;
import dev.spoor.verify.Verdict.Repaired;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Mends one table from its copy. The sink then stands at the copy's very position, and nothing else writes to it, so
 * whatever differs is wrong.
 */
final class Patch implements AutoCloseable {
    private static final long FRAGMENT_BYTES = 1 << 20;

    private final Sink sink;
    private final Mirror mirror;
    private final Order order;
    private final Table table;
    private final Sieve sieve;
    private final ByTable<UnaryOperator<Row>> fits;
    private final SortedEntries wanted = new SortedEntries();
    private final SortedEntries held = new SortedEntries();
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    private final @Nullable Row deletedMarks;

    private List<Change> changes = new ArrayList<>();
    private long weight;
    private int fragment;
    private Counts written = Counts.NONE;
    private Counts left = Counts.NONE;

    Patch(Sink sink, Order order, Table table) {
        this.sink = sink;
        this.mirror = requireNonNull(sink.mirror());
        this.order = order;
        this.table = table;
        Mirror.Replica replica = mirror.describe(table);
        if (!replica.faults().isEmpty()) {
            throw SpoorException.stopped("Cannot repair " + replica.label() + ". "
                    + replica.faults().get(0) + " Put it back, and repair again.");
        }
        sieve = new Sieve(new Fingerprints(table, replica, order.varying()), order.unpackedBuckets(), true);
        fits = new ByTable<>(given -> Filters.fitting(given, table));
        deletedMarks = deletedMarks();
    }

    void add(RowChange copied) {
        if (copied.after() != null) {
            sieve.pass(fits.get(copied.table()).apply(copied.row()), wanted);
        }
    }

    /** Rows go before others come, so that a unique value is free when another row needs it. */
    Repaired apply(Transaction copy) {
        readTarget();
        for (Kind kind : List.of(Kind.EXTRA, Kind.DIFFERING, Kind.MISSING)) {
            Difference.between(wanted, held, difference -> {
                if (difference.kind() == kind && isMendable(difference)) {
                    mend(difference, copy);
                }
            });
        }
        if (written.total() > 0) {
            flush(copy, true);
            // An exit or a trigger may have had the last word.
            readTarget();
        }
        Difference.between(wanted, held, difference -> left = left.plus(difference.kind(), difference.size()));
        return new Repaired(written, left);
    }

    @Override
    public void close() {
        try (wanted) {
            held.close();
        }
    }

    private void readTarget() {
        held.close();
        mirror.read(table, Map.of(), row -> sieve.pass(row, held));
    }

    /** A change cannot name one of several rows that share a key. */
    private boolean isMendable(Difference difference) {
        return !order.spared().contains(difference.kind())
                && (table.key().isEmpty() || Math.max(difference.wanted(), difference.held()) == 1);
    }

    private void mend(Difference difference, Transaction copy) {
        RowChange change = changeFor(difference);
        for (long row = 0; row < difference.size(); row++) {
            if (weight >= FRAGMENT_BYTES) {
                flush(copy, false);
            }
            changes.add(change);
            weight += change.weight();
        }
        written = written.plus(difference.kind(), difference.size());
    }

    private RowChange changeFor(Difference difference) {
        if (difference.kind() == Kind.MISSING) {
            // A row that is marked as deleted may have the key.
            return RowChange.insert(table, requireNonNull(difference.source()).row)
                    .expecting(deletedMarks == null || table.key().isEmpty() ? Expect.EXACT : Expect.EITHER);
        }
        Row there = requireNonNull(difference.target()).row;
        boolean wholeImages = table.key().isEmpty() || table.source().oldValues() == Table.OldValues.ALL;
        Row before = wholeImages ? there : null;
        if (difference.kind() == Kind.DIFFERING) {
            return RowChange.update(table, before, requireNonNull(difference.source()).row);
        }
        Row key = there.only(table.inKey());
        return deletedMarks == null
                ? RowChange.delete(table, wholeImages ? there : key)
                : RowChange.update(table, before, deletedMarks.filledFrom(key));
    }

    /** What a deleted row gets where it is kept, with all else absent; null where it is not kept. */
    private @Nullable Row deletedMarks() {
        Row.Builder marks = new Row.Builder(table.columns().size());
        boolean kept = false;
        for (Column column : table.columns()) {
            Column.Mark mark = column.mark();
            if (mark != null && mark.deleted() != null) {
                marks.add(mark.deleted());
                kept = true;
            } else if (mark != null
                    && order.varying().contains(column.name())
                    && column.type().logical() == LogicalType.TIMESTAMP_WITH_ZONE
                    && column.type().modifier(0).isEmpty()) {
                marks.add(Values.encode(column.type(), now.atOffset(ZoneOffset.UTC)));
            } else {
                marks.addAbsent();
            }
        }
        return kept ? marks.build() : null;
    }

    /** Exits see it as one transaction of the source's. */
    private void flush(Transaction copy, boolean last) {
        sink.write(List.of(
                new Transaction(Transaction.Kind.LOG, "0", now, copy.position(), fragment++, last, changes, Map.of())));
        changes = new ArrayList<>();
        weight = 0;
    }
}
