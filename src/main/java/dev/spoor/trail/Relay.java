package dev.spoor.trail;

import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.RowChange;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.source.Feed;
import dev.spoor.source.Fragments;
import dev.spoor.trail.store.Entry;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;

/** Hands parts of transactions on to the feed, less the changes that are not wanted. */
final class Relay {
    private final Feed feed;
    private final int tablesToCopy;
    private int tablesCopied;
    private long rowsCopied;

    Relay(Feed feed, int tablesToCopy) {
        this.feed = feed;
        this.tablesToCopy = tablesToCopy;
    }

    Fragments begin(boolean copy, String id, Instant commitTime, Position position) {
        return new Fragments(feed, copy ? Transaction.Kind.COPY : Transaction.Kind.LOG, id, commitTime, position);
    }

    /** The predicate takes table ids. */
    void pass(Entry.Part part, Predicate<String> wanted, Fragments into, boolean copying) {
        Change last = null;
        for (Change whole : part.changes()) {
            Change change = whole.within(wanted);
            if (change != null) {
                into.add(change);
                rowsCopied += part.copy() && change instanceof RowChange ? 1 : 0;
                last = change;
            }
        }
        if (copying && last != null) {
            feed.copying(last.table().toString(), tablesCopied, tablesToCopy, rowsCopied, 0);
        }
    }

    void commit(Fragments fragments, Position position, Map<String, TableMark> copied) {
        if (fragments.isEmpty() && copied.isEmpty()) {
            feed.advance(position);
        } else {
            fragments.commit(position, copied);
            tablesCopied += copied.size();
        }
    }
}
