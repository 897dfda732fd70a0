package dev.spoor.source.dstime;

import dev.spoor.change.TableMark;
import dev.spoor.source.Shape;
import java.time.Duration;
import java.time.Instant;

/** What a bookmark remembers of a table's last copy, to notice when markers alone no longer keep it right. */
record CopyNote(Shape shape, String identity, Instant copiedAt, String canary) {

    /** Why a copy no longer serves, if it does not. */
    enum Drift {
        NONE,
        SHAPE,
        /** Columns have traded names, so that nothing downstream would notice. */
        NAMES,
        /** Markers were lost, or rows changed without any. */
        MARKERS,
        /** It is time to reconcile. */
        AGE
    }

    static CopyNote of(MarkedTable table, Instant copiedAt) {
        return new CopyNote(Shape.of(table.table()), table.identity(), copiedAt, table.canary());
    }

    static CopyNote parse(TableMark mark) {
        String[] fields = mark.note().split(" ", 5);
        return new CopyNote(new Shape(fields[0], fields[1]), fields[2], Instant.parse(fields[3]), fields[4]);
    }

    TableMark mark() {
        return new TableMark(String.join(" ", shape.whole(), shape.names(), identity, copiedAt.toString(), canary));
    }

    Drift driftTo(MarkedTable table, MarkerStore store, DstimeOptions options, Instant now) {
        Shape current = Shape.of(table.table());
        boolean unbroken = identity.equals(table.identity()) && store.isUnbrokenSince(canary, table);
        if (!shape.equals(current)) {
            return unbroken && shape.isReorderedIn(current) ? Drift.NAMES : Drift.SHAPE;
        }
        if (!unbroken) {
            return Drift.MARKERS;
        }
        Duration every = options.keep() == null ? Duration.ZERO : options.keep().reconcileEvery();
        return every.isZero() || now.isBefore(copiedAt.plus(every)) ? Drift.NONE : Drift.AGE;
    }
}
