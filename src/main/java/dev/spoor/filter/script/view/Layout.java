package dev.spoor.filter.script.view;

import dev.spoor.change.Column;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a change has new values for, and those that it has old ones for. An absent value is left out, since
 * a script would take it for NULL and might write that back.
 */
@SuppressWarnings("ArrayRecordComponent") // Layouts are not compared.
record Layout(int[] values, int[] keys, boolean oldRowIsWhole) {
    private static final int[] NONE = {};

    static Layout of(RowChange change) {
        Table table = change.table();
        int[] keys = NONE;
        if (change.before() != null) {
            keys = present(change.before());
        } else if (change.operation() == RowChange.Operation.UPDATE) {
            keys = new int[table.key().size()];
            Arrays.setAll(keys, table.key()::get);
        }
        int ordinary = 0;
        for (Column column : table.columns()) {
            ordinary += column.isGenerated() || column.mark() != null ? 0 : 1;
        }
        for (int key : keys) {
            ordinary -= table.columns().get(key).mark() == null ? 1 : 0;
        }
        return new Layout(change.after() == null ? NONE : present(change.after()), keys, ordinary <= 0);
    }

    /** That of an insert into the table. */
    static Layout ofInsert(Table table) {
        Row.Builder row = new Row.Builder(table.columns().size());
        for (Column column : table.columns()) {
            row = column.isGenerated() ? row.addAbsent() : row.add(null);
        }
        return of(RowChange.insert(table, row.build()));
    }

    /** Whether two changes belong in one {@link OneRowChange}. */
    @SuppressWarnings("ReferenceEquality") // Tables are looked up by identity.
    static boolean alike(RowChange one, RowChange other) {
        return one.table() == other.table()
                && one.operation() == other.operation()
                && alike(one.before(), other.before())
                && alike(one.after(), other.after());
    }

    private static boolean alike(@Nullable Row one, @Nullable Row other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        for (int column = 0; column < one.size(); column++) {
            if (one.isAbsent(column) != other.isAbsent(column)) {
                return false;
            }
        }
        return true;
    }

    private static int[] present(Row row) {
        int[] columns = new int[row.size()];
        int count = 0;
        for (int column = 0; column < columns.length; column++) {
            if (!row.isAbsent(column)) {
                columns[count++] = column;
            }
        }
        return count == columns.length ? columns : Arrays.copyOf(columns, count);
    }
}
