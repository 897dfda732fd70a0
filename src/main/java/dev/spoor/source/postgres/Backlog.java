package dev.spoor.source.postgres;

import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.postgres.Quote;
import dev.spoor.source.Feed;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a long stretch of the log through SQL, in chunks. The replication protocol costs the server a system call for
 * each message, several times the decoding itself. The SQL functions consume what they read, so they get a temporary
 * copy of the slot; the real one moves only after delivery.
 */
final class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

    private static final long MEBIBYTE = 1 << 20;

    /** With less log than this to go, the stream is as fast. */
    private static final long WORTHWHILE_BYTES = 4 * MEBIBYTE;

    /** How far the stream may fall behind before it gives way. */
    private static final long BUILT_UP_BYTES = 64 * MEBIBYTE;

    /** The first chunk is small, so that the target has work soon. */
    private static final long FIRST_CHUNK_BYTES = Long.getLong("x.first", 16) * MEBIBYTE;

    /** The server keeps a chunk's output in temporary files until all of it is decoded. */
    private static final long LARGEST_CHUNK_BYTES = Long.getLong("x.largest", 512) * MEBIBYTE;

    private static final Duration ACKNOWLEDGE_INTERVAL = Duration.ofSeconds(20);
    private static final int COPY_HEADER_BYTES = 19;

    private final PostgresOptions options;
    private final Sessions sessions;
    private final Decoder decoder;
    private final CatalogWatch watch;
    private final Feed feed;
    private boolean refused;

    Backlog(PostgresOptions options, Sessions sessions, Decoder decoder, CatalogWatch watch, Feed feed) {
        this.options = options;
        this.sessions = sessions;
        this.decoder = decoder;
        this.watch = watch;
        this.feed = feed;
    }

    /** Whether a stream that began at this position should give way. It reads a good stretch first, to never flap. */
    boolean hasBuiltUp(long streamStartLsn) {
        long lsn = decoder.position().lsn();
        return !refused
                && Math.min(watch.endLsn(), decoder.untilLsn()) - lsn > BUILT_UP_BYTES
                && lsn - streamStartLsn > WORTHWHILE_BYTES;
    }

    /** Reads for as long as that beats the stream, and returns whether the decoder is done. */
    boolean drain(Sql control) throws SQLException {
        if (refused || goal(control) - decoder.position().lsn() < WORTHWHILE_BYTES) {
            return false;
        }
        Sql sql = sessions.open();
        try {
            String copy = Slot.temporaryName();
            sql.text("SELECT pg_copy_logical_replication_slot(?, ?, true)", options.slotName(), copy);
            readChunks(control, sql, copy);
        } catch (SQLException failure) {
            // No free slot, or a limit on temporary files. Such errors come before the first message of a chunk.
            String state = String.valueOf(failure.getSQLState());
            if (!decoder.isBetweenTransactions()
                    || !(state.startsWith("53") || state.startsWith("54") || state.equals("42501"))) {
                throw failure;
            }
            LOG.info(
                    "{}: reading the backlog by the slower stream: {}",
                    options.place(),
                    SqlFailures.messageOf(failure));
            refused = true;
        } finally {
            sessions.close(sql);
        }
        return decoder.isDone();
    }

    private void readChunks(Sql control, Sql sql, String copy) throws SQLException {
        long acknowledgedAt = System.nanoTime();
        long chunkBytes = FIRST_CHUNK_BYTES;
        Slot slot = Slot.find(sql, copy);
        while (slot != null && !decoder.isDone()) {
            long from = decoder.position().lsn();
            long goal = goal(control);
            // Each call reads the log again from the restart position, so it must take in about as much that is new.
            long reread = from - slot.restartLsn();
            // A transaction that stays open holds that position back; the stream pays for it only once.
            refused = reread > 8 * LARGEST_CHUNK_BYTES;
            if (refused || (goal < decoder.untilLsn() && goal - from < WORTHWHILE_BYTES)) {
                return;
            }
            long size = Math.min(LARGEST_CHUNK_BYTES, Math.max(chunkBytes, reread));
            readChunk(sql, copy, goal - from < size * 3 / 2 ? goal : from + size);
            slot = Slot.find(sql, copy);
            decoder.reach(slot == null ? 0 : slot.confirmedLsn());
            chunkBytes = Math.min(LARGEST_CHUNK_BYTES, Long.getLong("x.grow", 2) * chunkBytes);
            watch.raiseAlarm();
            if (!decoder.isDone() && System.nanoTime() - acknowledgedAt > ACKNOWLEDGE_INTERVAL.toNanos()) {
                Slot real = Slot.findIdle(control, options);
                if (real != null) {
                    real.advance(control, decoder.acknowledgeableLsn());
                }
                acknowledgedAt = System.nanoTime();
            }
        }
    }

    private void readChunk(Sql sql, String slot, long uptoLsn) throws SQLException {
        CopyOut rows = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (SELECT data FROM pg_logical_slot_get_binary_changes(" + Quote.text(slot) + ", "
                        + Quote.text(LogPosition.text(uptoLsn)) + ", NULL, 'proto_version', '1', 'publication_names', "
                        + Quote.text(Quote.name(options.publicationName())) + ")) TO STDOUT (FORMAT binary)");
        int start = COPY_HEADER_BYTES;
        for (byte[] row = rows.readFromCopy(); row != null; row = rows.readFromCopy()) {
            ByteBuffer message = ByteBuffer.wrap(row).position(start);
            start = 0;
            // A row is a count of 1, a length and the message; the trailer is a count of -1.
            if (message.hasRemaining() && message.getShort() == 1) {
                message.getInt();
                decoder.accept(message);
                feed.awaitRoom();
            }
        }
    }

    private long goal(Sql control) throws SQLException {
        return Math.min(decoder.untilLsn(), Server.endLsn(control));
    }
}
