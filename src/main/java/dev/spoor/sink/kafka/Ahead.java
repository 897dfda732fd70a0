package dev.spoor.sink.kafka;

import dev.spoor.change.Change;
import dev.spoor.change.Transaction;
import java.util.HashMap;
import java.util.Map;

/**
 * The changes that Kafka holds beyond the bookmark's position. A source transaction that would outlast Kafka's time-out
 * is committed in parts, and each part says how many changes of each table it has reached. If the source then delivers
 * the transaction again, that many are left out.
 */
final class Ahead {
    /** The counts go into one record. More than this come only from an exit that defers commits. */
    private static final int MOST_COUNTS = 5_000;

    private final Map<String, Long> committed;
    private final Map<String, Long> seen = new HashMap<>();

    Ahead(Map<String, Long> committed) {
        this.committed = new HashMap<>(committed);
    }

    /** Counts a change from the log, and returns whether Kafka has it already. */
    boolean holds(String transaction, Change change) {
        String key = transaction + " " + change.table().id();
        return seen.merge(key, 1L, Long::sum) <= committed.getOrDefault(key, 0L);
    }

    /** The same for all fragments of a transaction, and each time that it is delivered. */
    static String nameOf(Transaction transaction) {
        Change first = transaction.changes().get(0);
        return transaction.kind() == Transaction.Kind.COPY
                ? first.table().id() + "@" + transaction.position()
                : transaction.idOfChange(first, 0);
    }

    boolean fitsInARecord() {
        return seen.size() <= MOST_COUNTS;
    }

    /** What to store with a commit that leaves the bookmark where it is. */
    Map<String, Long> withinTransaction() {
        seen.forEach((key, count) -> committed.merge(key, count, Math::max));
        return committed;
    }

    /** What to store with a bookmark that covers all that was seen. */
    Map<String, Long> afterTransaction() {
        committed.keySet().removeIf(seen::containsKey);
        seen.clear();
        return committed;
    }
}
