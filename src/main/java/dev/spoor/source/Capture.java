package dev.spoor.source;

import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Joins copies to the log, for every source. A copy goes into the stream at the very position of its snapshot, so the
 * tables that a sink holds agree with each other at every commit, also when a first copy is resumed.
 */
public final class Capture {
    private final Log log;
    private final Log.Start start;
    private final Feed feed;
    private long rowsCopied;

    public Capture(Log log, Log.Start start, Feed feed) {
        this.log = log;
        this.start = start;
        this.feed = feed;
    }

    /** Returns only if asked to stop once it has read all that was committed before the call. */
    public void run(boolean untilCaughtUp) {
        // The sinks look the tables over first, so that a refusal leaves nothing on the source.
        feed.add(start.opening().announcing(start.catalog()), 0);
        feed.awaitDelivered();
        log.attach(feed);
        Position goal = untilCaughtUp ? log.end() : null;
        if (!start.missing().isEmpty()) {
            copyMissing();
        }
        log.follow(goal, feed);
    }

    private void copyMissing() {
        if (start.resumes()) {
            // First the bulk of a backlog, so that the snapshot is not held for that long.
            log.follow(log.end(), feed);
        }
        try (Snapshot snapshot = log.snapshot()) {
            if (start.resumes()) {
                log.follow(snapshot.position(), feed);
            }
            List<Table> tables = start.missing();
            long estimate = tables.stream().mapToLong(snapshot::estimateRows).sum();
            for (int done = 0; done < tables.size(); done++) {
                Table table = tables.get(done);
                Fragments copy = new Fragments(feed, Transaction.Kind.COPY, "", Instant.now(), snapshot.position());
                if (start.catalog().copies()) {
                    copy(snapshot, table, copy, done, estimate);
                }
                copy.commit(snapshot.position(), Map.of(table.id(), snapshot.join(table)));
            }
        }
    }

    private void copy(Snapshot snapshot, Table table, Fragments copy, int done, long estimate) {
        Runnable pace = () -> {
            feed.copying(table.toString(), done, start.missing().size(), rowsCopied, estimate);
            feed.awaitRoom();
        };
        pace.run();
        copy.add(new Change.RefreshBegin(table));
        snapshot.read(table, row -> {
            rowsCopied++;
            if (copy.add(RowChange.insert(table, row))) {
                pace.run();
            }
        });
        copy.add(new Change.RefreshEnd(table));
        pace.run();
    }
}
