package dev.spoor.exit;

import dev.spoor.change.Transaction;
import java.time.Instant;

/**
 * A commit, as its hooks hear of it. The target's own commit goes by the last transaction that it holds.
 *
 * @param id the source's own id of the transaction; empty for any other reason
 * @param position the same if a call is repeated, and different for each source transaction
 */
public record Commit(Reason reason, String id, String position, Instant time) {
    /** Why there is a commit. */
    public enum Reason {
        SOURCE,
        /** A table's copy is complete. */
        COPY,
        /** Only the position has moved, or a deferred commit is offered again. */
        PROGRESS,
        /** The last chance for a deferred commit. */
        SHUTDOWN
    }

    static Commit of(Transaction transaction) {
        Reason reason = switch (transaction.kind()) {
            case LOG -> Reason.SOURCE;
            case COPY -> Reason.COPY;
            case SCHEMA, PROGRESS -> Reason.PROGRESS;
        };
        return new Commit(reason, transaction.id(), transaction.position().toString(), transaction.commitTime());
    }

    Commit because(Reason other) {
        return new Commit(other, id, position, time);
    }
}
