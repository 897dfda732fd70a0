package dev.spoor.change;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param generatedAs the expression of a generated column. The log leaves such a column out, so it is always absent
 */
public record Column(
        String name,
        ColumnType type,
        boolean nullable,
        @Nullable String generatedAs) {
    public boolean isGenerated() {
        return generatedAs != null;
    }
}
