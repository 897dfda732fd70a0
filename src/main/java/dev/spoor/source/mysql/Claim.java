package dev.spoor.source.mysql;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.Connections;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * The lock on the subscription's server id. The server would keep it for hours after this host has vanished, so its
 * session ends after a minute of silence, and a thread breaks the silence.
 */
final class Claim implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(10);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    private final Sql sql;
    private final String place;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean lost;

    Claim(Sql sql, String place, long serverId, ThreadFactory threads) throws SQLException {
        // A second, since the server lets go of an ended session's lock a moment later.
        if (!sql.holds("SELECT GET_LOCK(?, 1)", "spoor reader " + serverId)) {
            throw SpoorException.held(place + ": another instance reads the binlog with serverId=" + serverId
                    + ". If that is another pipeline, give one of them another name or serverId.");
        }
        Connections.set(sql, Map.of("wait_timeout", Long.toString(LONGEST_SILENCE.toSeconds())));
        this.sql = sql;
        this.place = place;
        threads.newThread(this::keep).start();
    }

    void require() {
        if (lost) {
            throw new SpoorException(
                    SpoorException.Kind.TRANSIENT, place + ": the connection that holds its lock was lost.", null);
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void keep() {
        try {
            while (!lost && !closed.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                lost = !sql.connection().isValid((int) LONGEST_SILENCE.toSeconds());
            }
        } catch (SQLException | InterruptedException failure) {
            lost = true;
        }
    }
}
