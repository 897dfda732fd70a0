package dev.spoor.change;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One thing that happened to a table. */
public sealed interface Change
        permits RowChange,
                Cascade,
                SchemaChange,
                Change.Truncate,
                Change.MarkAll,
                Change.RefreshBegin,
                Change.RefreshEnd {
    /** The table as it was at that moment. */
    Table table();

    /** As much of it as concerns the tables with these ids; null if nothing does. */
    default @Nullable Change within(Predicate<String> tableIds) {
        return tableIds.test(table().id()) ? this : null;
    }

    /** All rows of the table were removed. */
    record Truncate(Table table) implements Change {}

    /** A truncate of a table that keeps its rows: each that is not marked as deleted yet gets the values that are present. */
    record MarkAll(Table table, Row marks) implements Change {}

    /**
     * A copy of the table starts. Its rows follow as inserts.
     *
     * @param keepsRows whether an exit has kept the sink from emptying the table first
     */
    record RefreshBegin(Table table, boolean keepsRows) implements Change {
        public RefreshBegin(Table table) {
            this(table, false);
        }
    }

    /** The copy of the table is complete. */
    record RefreshEnd(Table table) implements Change {}
}
