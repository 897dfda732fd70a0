package dev.spoor.source;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Finding;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source whose log is split into {@link dev.spoor.change.Lane lanes}, which the instances of a subscription share out.
 * Sharing out is only a courtesy: each lane's own locks and bookmarks are what keeps it exactly once.
 */
public interface SharedSource extends Source {
    /** Reads what any lane has committed, whichever instance runs it. Any thread may call it. */
    interface Peers {
        /** By the names of the sinks. */
        Map<String, Bookmark> bookmarksOf(int lane);
    }

    /** One instance's part in the sharing. */
    interface Member extends AutoCloseable {
        /** Waits a moment, and gives the lanes that this instance is to run; null until that is settled. */
        @Nullable
        Set<Integer> awaitLanes();

        /** Any thread may call it. */
        Log open(int lane);

        /** Whether all lanes, wherever they run, have delivered what was committed before this member joined. */
        boolean isCaughtUp();

        /** Ends any wait at once. Any thread may call it. */
        void interrupt();

        @Override
        void close();
    }

    /** How many lanes there are by now. */
    int lanes();

    /** What keeps the lanes after the first from resuming; {@link #check} is about the first. */
    List<Finding> checkOtherLanes(Peers peers);

    Member join(Peers peers, boolean untilCaughtUp);

    @Override
    default Log open() {
        throw new UnsupportedOperationException("Only a member can open a lane");
    }
}
