package dev.spoor.change;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param generatedAs the expression of a generated column. The log leaves such a column out, so it is always absent
 * @param mark set if a filter added the column to tell about each change. Such a column never finds a row
 * @param madeFrom the columns that the source computes it from, where the log has its values, which may give theirs away
 */
public record Column(
        String name,
        ColumnType type,
        boolean nullable,
        @Nullable String generatedAs,
        @Nullable Mark mark,
        List<String> madeFrom) {
    /**
     * A column that tells about changes.
     *
     * @param deleted the value, if there is one, of the rows that the source has deleted and the target keeps
     * @param stamp whether it says how or when the row last changed, which a new copy of the same row leaves as it is
     */
    public record Mark(@Nullable String deleted, boolean stamp) {
        public Mark(@Nullable String deleted) {
            this(deleted, deleted != null);
        }
    }

    public boolean isStamp() {
        return mark != null && mark.stamp();
    }

    public Column(String name, ColumnType type, boolean nullable, @Nullable String generatedAs) {
        this(name, type, nullable, generatedAs, null);
    }

    public Column(String name, ColumnType type, boolean nullable, @Nullable String generatedAs, @Nullable Mark mark) {
        this(name, type, nullable, generatedAs, mark, List.of());
    }

    public Column {
        madeFrom = List.copyOf(madeFrom);
    }

    public boolean isGenerated() {
        return generatedAs != null;
    }

    public Column allowingNull(boolean allows) {
        return new Column(name, type, allows, generatedAs, mark, madeFrom);
    }

    public Column named(String other) {
        return new Column(other, type, nullable, generatedAs, mark, madeFrom);
    }
}
