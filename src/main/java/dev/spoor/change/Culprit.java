package dev.spoor.change;

import java.time.Instant;

/**
 * The source transaction that a subscription has stopped at.
 *
 * @param position as people see it, and as {@code skip} takes it
 * @param id with the time, it tells the transaction from all others, in each of its fragments and after a failover
 * @param stored its position as {@link Position#stored} gives it, to tell whether a sink has got past it
 */
public record Culprit(String position, String id, Instant commitTime, String stored) {

    public static Culprit of(Transaction transaction) {
        return new Culprit(
                transaction.position().toString(),
                transaction.id(),
                transaction.commitTime(),
                transaction.position().stored());
    }

    public boolean is(Transaction transaction) {
        return transaction.kind() == Transaction.Kind.LOG
                && id.equals(transaction.id())
                && commitTime.equals(transaction.commitTime());
    }
}
