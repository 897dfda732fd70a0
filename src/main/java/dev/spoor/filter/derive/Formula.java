package dev.spoor.filter.derive;

import dev.spoor.change.Journal;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import org.jspecify.annotations.Nullable;

/** Where the values of a derived column come from. Its {@code toString} changes whenever they may. */
public interface Formula {
    /** The result of a formula that needs a value which the log left out. */
    Object UNKNOWN = new Object();

    /** Fails if it reads a column that the table lacks. */
    Bound on(Table table);

    /** Whether the same row gives the same value, whenever and however it comes. */
    boolean isRepeatable();

    /** A formula for one table. */
    interface Bound {
        /** All columns that it may read. */
        int[] inputs();

        /** A Java value, null, or {@link #UNKNOWN}. The image is the old or the new one of the journal's change. */
        @Nullable
        Object valueOf(Row image, Journal journal, boolean old);
    }
}
