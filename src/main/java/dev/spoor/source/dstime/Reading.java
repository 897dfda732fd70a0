package dev.spoor.source.dstime;

import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.source.Feed;
import dev.spoor.source.Fragments;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Makes one transaction of what a claim finds. Whether a row exists decides; its marker's code only names the upsert. */
final class Reading implements Claim.Rows {
    /** A wait for the sinks keeps the table locked against DDL, so a claim of ordinary size is read without one. */
    private static final int FRAGMENTS_WITHOUT_WAITING = 12;

    private final Table table;
    private final Feed feed;
    private final Fragments fragments;
    private final List<Change> heldBack = new ArrayList<>();
    private final boolean holdsBack;
    private boolean truncated;
    private int fragmentsPassed;

    /** Rows are held back where writers wait for the read, and where it may yet prove void. */
    Reading(Table table, Feed feed, Position provisional, Clock clock, boolean holdsBack) {
        this.table = table;
        this.feed = feed;
        this.fragments =
                new Fragments(feed, Transaction.Kind.LOG, UUID.randomUUID().toString(), clock.instant(), provisional);
        this.holdsBack = holdsBack;
    }

    @Override
    public void present(int code, Row row) {
        take(upsert(code == Marker.INSERT ? Operation.INSERT : Operation.UPDATE, row));
    }

    @Override
    public void absent(Row key) {
        take(new RowChange(table, Operation.DELETE, key, null, Expect.EITHER));
    }

    @Override
    public void truncated() {
        truncated = true;
    }

    boolean isTruncated() {
        return truncated;
    }

    void truncate() {
        heldBack.clear();
        pass(new Change.Truncate(table));
    }

    void reloaded(Row row) {
        pass(upsert(Operation.INSERT, row));
    }

    boolean isEmpty() {
        return heldBack.isEmpty() && fragments.isEmpty();
    }

    void commit(Position position) {
        heldBack.forEach(this::pass);
        fragments.commit(position, Map.of());
    }

    private RowChange upsert(Operation operation, Row row) {
        return new RowChange(table, operation, null, row, Expect.EITHER);
    }

    private void take(Change change) {
        if (holdsBack) {
            heldBack.add(change);
        } else {
            pass(change);
        }
    }

    private void pass(Change change) {
        if (fragments.add(change) && ++fragmentsPassed > FRAGMENTS_WITHOUT_WAITING) {
            feed.awaitRoom();
        }
    }
}
