package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Transaction;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** {@code delay}: holds each transaction back until some seconds after its commit. */
final class Delay implements Filter {
    private static final Duration NAP = Duration.ofMillis(50);

    private final FilterContext context;
    private final Duration delay;

    Delay(FilterContext context) {
        this.context = context;
        delay = Duration.ofSeconds(new Options(context, "delay").count("delay", 300));
    }

    @Override
    public boolean followsCascades() {
        return true;
    }

    /** A copy does not wait: it would hold its snapshot open on the source all the while. */
    @Override
    public Transaction filter(Transaction transaction) {
        if (transaction.kind() == Transaction.Kind.LOG) {
            Instant due = transaction.commitTime().plus(delay);
            while (Instant.now().isBefore(due)) {
                if (context.isStopping() || Thread.currentThread().isInterrupted()) {
                    throw new SpoorException(
                            SpoorException.Kind.TRANSIENT,
                            "The route stopped while the filter " + context.name()
                                    + " held a transaction back. The next run gets it again.",
                            null);
                }
                LockSupport.parkNanos(NAP.toNanos());
            }
        }
        return transaction;
    }

    @Override
    public boolean mayActOnDefault(Column column, String value) {
        return false;
    }
}
