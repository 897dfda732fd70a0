package dev.spoor.source.kafka;

import dev.spoor.change.Change;
import dev.spoor.change.Culprit;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.source.Feed;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a lane's records to its feed, each as a transaction of its own, and keeps the lane's position. */
final class Output {
    private static final long OVERHEAD_BYTES = 400;
    private static final int MOST_NOTICES_REMEMBERED = 1000;

    private final Feed feed;
    private final Set<String> noticed = new HashSet<>();
    private Offsets position;
    private boolean untold = true;

    Output(Feed feed, Offsets start) {
        this.feed = feed;
        this.position = start;
    }

    /** The place is that after the record. */
    void log(String topic, Place place, Instant time, List<Change> changes) {
        move(topic, place);
        long weight = OVERHEAD_BYTES;
        for (Change change : changes) {
            weight += change instanceof RowChange row ? row.weight() : 0;
        }
        feed.add(
                new Transaction(Transaction.Kind.LOG, position.toString(), time, position, 0, true, changes, Map.of()),
                weight);
    }

    /** Stops the lane at a record that makes no change, unless it is to be skipped. The place is that after it. */
    void refuse(String topic, Place place, Instant time, SpoorException why) {
        Offsets after = position.after(topic, place);
        Transaction record =
                new Transaction(Transaction.Kind.LOG, after.toString(), time, after, 0, true, List.of(), Map.of());
        if (!feed.skips(record)) {
            throw why.blaming(Culprit.of(record));
        }
        move(topic, place);
        feed.add(record, OVERHEAD_BYTES);
    }

    /** From here on the sinks hold the table. Only those that did not get the changes. */
    void admit(Note note, List<String> optional, List<Change> changes) {
        Map<String, TableMark> marks = Map.of(note.table().id(), new TableMark(note.stored()).withOptional(optional));
        feed.add(
                new Transaction(Transaction.Kind.COPY, "", Instant.now(), position.whole(), 0, true, changes, marks),
                OVERHEAD_BYTES);
    }

    /** The sinks learn of it with whatever they get next. */
    void move(String topic, Place place) {
        position = position.after(topic, place);
        untold = true;
    }

    /** Has the sinks commit the position at once. */
    void commit() {
        feed.add(Transaction.progress(position.whole(), Map.of()), OVERHEAD_BYTES);
    }

    /** Returns once the sinks have committed all that they were given. */
    void awaitCommitted() {
        feed.awaitDelivered();
    }

    /** Has the sinks commit the position when they have nothing else to do. */
    void advance() {
        if (untold) {
            untold = false;
            feed.advance(position.whole());
        }
    }

    /** Tells the operator, unless it has just done so. */
    void notice(String message) {
        if (noticed.size() >= MOST_NOTICES_REMEMBERED) {
            noticed.clear();
        }
        if (noticed.add(message)) {
            feed.notice(message);
        }
    }
}
