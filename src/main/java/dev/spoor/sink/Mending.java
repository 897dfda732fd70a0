package dev.spoor.sink;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Transaction;
import java.util.List;

/** Stands between one attempt's delivery and its sink, and makes something else of copies of tables that the sink holds. */
public interface Mending {
    Mending NONE = new Mending() {};

    default boolean wantsCopyOf(String tableId) {
        return false;
    }

    /** The bookmark is the sink's before these transactions. */
    default void write(Sink sink, Bookmark bookmark, List<Transaction> transactions) {
        sink.write(transactions);
    }

    /** All that was written is durable. */
    default void committed() {}

    /** All that was written since the last commit is discarded. */
    default void rolledBack() {}
}
