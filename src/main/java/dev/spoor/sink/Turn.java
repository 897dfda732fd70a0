package dev.spoor.sink;

import dev.spoor.change.RowChange;
import dev.spoor.change.Transaction;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A write or a call, among others that must happen in order. */
public sealed interface Turn {
    Transaction transaction();

    record Write(Transaction transaction, RowChange change) implements Turn {}

    /**
     * A call of a procedure, which fails unless the result is 0.
     *
     * @param arguments for each parameter, in the text form of rows
     * @param failure makes the message for users from what went wrong
     */
    record Call(
            Transaction transaction,
            Procedure procedure,
            List<@Nullable String> arguments,
            UnaryOperator<String> failure)
            implements Turn {}
}
