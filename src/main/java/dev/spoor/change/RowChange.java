package dev.spoor.change;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An insert, update or delete of one row.
 *
 * @param before the old row as far as the log has it: often only the key, and null where an update left the key alone
 * @param after the new row; null for a delete
 */
public record RowChange(
        Table table,
        Operation operation,
        @Nullable Row before,
        @Nullable Row after,
        Expect expect) implements Change {

    /** What the change expects of the target. */
    public enum Expect {
        /** The row is there, or for an insert is not. Anything else is a conflict. */
        EXACT,
        /** It may be there or not: an insert or an update is an upsert, and a delete may find nothing. */
        EITHER,
        /** An update that changes the row if it is there, and else does nothing. */
        IF_PRESENT
    }

    public enum Operation {
        INSERT,
        UPDATE,
        DELETE
    }

    public static RowChange insert(Table table, Row row) {
        return new RowChange(table, Operation.INSERT, null, row, Expect.EXACT);
    }

    public static RowChange update(Table table, @Nullable Row before, Row after) {
        return new RowChange(table, Operation.UPDATE, before, after, Expect.EXACT);
    }

    public static RowChange delete(Table table, Row row) {
        return new RowChange(table, Operation.DELETE, row, null, Expect.EXACT);
    }

    public RowChange expecting(Expect other) {
        return new RowChange(table, operation, before, after, other);
    }

    /** Whether no state of the target is a conflict for it. */
    public boolean lenient() {
        return expect != Expect.EXACT;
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
