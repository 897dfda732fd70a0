package dev.spoor.verify;

import org.jspecify.annotations.Nullable;

/**
 * A table that was compared, and what a repair would do about it.
 *
 * @param order null if there is nothing that it may mend
 * @param caveat what it would have to say of the rest
 */
record Examined(
        Verdict verdict, @Nullable Order order, @Nullable String caveat) {}
