package dev.spoor.change;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An insert, update or delete of one row.
 *
 * @param before the old row as far as the log has it: often only the key, and null where an update left the key alone
 * @param after the new row; null for a delete
 * @param lenient whether it is unknown if the target has the row: the change is then an upsert or a delete-if-present,
 *     and never a conflict
 */
public record RowChange(
        Table table,
        Operation operation,
        @Nullable Row before,
        @Nullable Row after,
        boolean lenient) implements Change {

    public enum Operation {
        INSERT,
        UPDATE,
        DELETE
    }

    public static RowChange insert(Table table, Row row) {
        return new RowChange(table, Operation.INSERT, null, row, false);
    }

    public static RowChange update(Table table, @Nullable Row before, Row after) {
        return new RowChange(table, Operation.UPDATE, before, after, false);
    }

    public static RowChange delete(Table table, Row row) {
        return new RowChange(table, Operation.DELETE, row, null, false);
    }

    public RowChange asLenient() {
        return new RowChange(table, operation, before, after, true);
    }

    /** The new row or, for a delete, the old one. */
    public Row row() {
        return requireNonNull(after != null ? after : before);
    }

    /** The image that holds the key under which the target has the row. */
    public Row locator() {
        return requireNonNull(before != null ? before : after);
    }

    /** About how many bytes of heap the change keeps alive. */
    public long weight() {
        return 40 + (before == null ? 0 : before.weight()) + (after == null ? 0 : after.weight());
    }
}
