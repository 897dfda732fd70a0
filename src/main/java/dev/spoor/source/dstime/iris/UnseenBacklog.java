package dev.spoor.source.dstime.iris;

import dev.spoor.source.dstime.MarkerStore;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * Markers show to this user only once a scan has claimed them. So they count as gone when no row is pending, and again
 * none after so long that a poller with nothing to do has begun another scan.
 */
final class UnseenBacklog implements MarkerStore.Backlog {
    private static final Duration TIME_TO_CLAIM = Duration.ofSeconds(1);

    private final List<Notes> tables;
    private final long scanNanos;
    private boolean seenIdle;
    private long idleAt;

    UnseenBacklog(List<Notes> tables, Duration delay) {
        this.tables = tables;
        this.scanNanos = delay.plus(TIME_TO_CLAIM).toNanos();
    }

    @Override
    public boolean isGone() throws SQLException {
        if (seenIdle) {
            return System.nanoTime() - idleAt > scanNanos && isIdle();
        }
        seenIdle = isIdle();
        idleAt = System.nanoTime();
        return false;
    }

    private boolean isIdle() throws SQLException {
        for (Notes notes : tables) {
            if (!notes.list(Notes.PENDING, "", 1).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
