package dev.spoor.source;

import dev.spoor.change.Position;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Takes what a source reads, on its way to the route. Once the attempt has ended, its waits throw. */
public interface Feed {
    /** Never blocks, so that a reader can keep its connection alive: it asks {@link #awaitRoom} before it reads on. */
    void add(Transaction transaction, long weightInBytes);

    /** Returns false if the feed is still full after that long. */
    boolean awaitRoom(Duration patience);

    default void awaitRoom() {
        while (!awaitRoom(Duration.ofMinutes(1))) {
            // A route may take as long as it likes.
        }
    }

    /** The log holds nothing more for this subscription up to here. Delivered only now and then. */
    void advance(Position position);

    /** News of a table for the bookmarks, delivered with the next advance. Any thread may call it. */
    void mark(String tableId, TableMark mark);

    /** Waits until all that was added is durable in every sink. */
    void awaitDelivered();

    /** What every sink holds durably. */
    @Nullable
    Position delivered();

    /** Tells the operator of something that stops nothing. Any thread may call it. */
    void notice(String message);

    /** Whether the operator has asked to pass over it. Only a source that cannot read a transaction need ask. */
    default boolean skips(Transaction transaction) {
        return false;
    }

    /** Tells of each table of a copy, before that begins. */
    default void willCopy(String table, long estimatedRows) {}

    /** Tells how far a copy has been read. */
    void copying(String table, int tablesDone, int tables, long rows, long estimatedRows);
}
