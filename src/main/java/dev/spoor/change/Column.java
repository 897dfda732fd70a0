package dev.spoor.change;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param generatedAs the expression of a generated column. The log leaves such a column out, so it is always absent
 * @param mark set if a filter added the column to tell about each change. Such a column never finds a row
 */
public record Column(
        String name,
        ColumnType type,
        boolean nullable,
        @Nullable String generatedAs,
        @Nullable Mark mark) {
    /**
     * A column that tells about changes.
     *
     * @param deleted the value, if there is one, of the rows that the source has deleted and the target keeps
     */
    public record Mark(@Nullable String deleted) {}

    public Column(String name, ColumnType type, boolean nullable, @Nullable String generatedAs) {
        this(name, type, nullable, generatedAs, null);
    }

    public boolean isGenerated() {
        return generatedAs != null;
    }

    public Column allowingNull(boolean allows) {
        return new Column(name, type, allows, generatedAs, mark);
    }

    public Column named(String other) {
        return new Column(other, type, nullable, generatedAs, mark);
    }
}
