package dev.spoor.exit;

import org.jspecify.annotations.Nullable;

/** An exit while it is open. One thread at a time calls it and its hooks. */
public interface Hooks {
    /** Asked once for each table that the step names; null to leave that table alone. */
    @Nullable
    TableHook hookFor(ExitTable table) throws Exception;

    /** Null if commits are of no interest. */
    default @Nullable CommitHook commitHook() {
        return null;
    }

    /** Called last, after each table's hook was closed. What is not committed by then is rolled back. */
    default void close() throws Exception {}
}
