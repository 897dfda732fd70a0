package dev.spoor.source.postgres;

import dev.spoor.change.SpoorException;
import dev.spoor.source.Log;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Proves that the log is the one that the bookmarks were made from. A source that was put back to an earlier state and
 * written on has the same identity and positions, but other commits. Its slot is then behind the bookmark, so the
 * stretch between them is read again, and must end with the very commit that the bookmark remembers.
 */
final class History {
    private final String place;
    private final long slotLsn;
    private final List<LogPosition> unproven = new ArrayList<>();
    private final Set<LogPosition> commitSeen = new HashSet<>();

    History(String place, long slotLsn, List<LogPosition> bookmarks) {
        this.place = place;
        this.slotLsn = slotLsn;
        bookmarks.stream().filter(bookmark -> bookmark.lsn() > slotLsn).forEach(unproven::add);
    }

    /** Until then the slot must stay where it is, or a restart would find no evidence. */
    boolean isProven() {
        return unproven.isEmpty();
    }

    void sawCommit(long endLsn, long time) {
        for (LogPosition bookmark : unproven) {
            if (endLsn > bookmark.commitLsn() && endLsn <= bookmark.lsn()) {
                throw diverged(bookmark);
            }
            if (endLsn == bookmark.commitLsn() && time == bookmark.commitTime()) {
                commitSeen.add(bookmark);
            }
        }
    }

    /** Every commit that ends at or before this position has been seen. */
    void reached(long lsn) {
        for (int i = unproven.size() - 1; i >= 0; i--) {
            LogPosition bookmark = unproven.get(i);
            if (lsn >= bookmark.lsn()) {
                boolean commitDue = bookmark.commitTime() != 0 && bookmark.commitLsn() > slotLsn;
                if (commitDue && !commitSeen.contains(bookmark)) {
                    throw diverged(bookmark);
                }
                unproven.remove(i);
            }
        }
    }

    private SpoorException diverged(LogPosition bookmark) {
        return SpoorException.stopped(place + ": its log before " + bookmark + " holds other commits than those that"
                + " were delivered, so the source was restored to an earlier point. " + Log.START_OVER);
    }
}
