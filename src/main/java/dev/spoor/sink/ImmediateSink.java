package dev.spoor.sink;

import dev.spoor.change.Change;
import dev.spoor.change.Transaction;

/** A sink whose every write shows at once. Exits hand it each change between their before and their after event. */
public interface ImmediateSink extends Sink {
    /** The number counts the transaction's changes, from 1. */
    void write(Transaction transaction, Change change, long number);

    /** Whether it would send a truncate first, if this began a copy now. */
    boolean emptiesFor(Transaction copy, Change.RefreshBegin begin);
}
