package dev.spoor.filter.builtin;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.Column;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.filter.Outlet;
import dev.spoor.filter.Passage;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.ArrayUtils;

/** Passes some of a table's columns. */
final class Projection extends Passage {
    private final int[] kept;

    private Projection(Table table, List<Integer> kept) {
        super(table);
        this.kept = kept.stream().mapToInt(column -> column).toArray();
    }

    static Passage of(Options options, Table table, Predicate<Column> keeps) {
        List<Column> columns = table.columns().stream().filter(keeps).toList();
        if (columns.size() == table.columns().size()) {
            return new Passage(table);
        }
        if (columns.isEmpty()) {
            throw options.wrong("No column of " + table + " is left. To drop the table, use the filter replicate.");
        }
        List<Integer> kept = columns.stream().map(table.columns()::indexOf).toList();
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            if (!kept.contains(i)) {
                if (table.key().contains(i)) {
                    throw options.wrong(
                            "The column " + column.name() + " is in the key of " + table
                                    + ", and without it changes could hit the wrong rows. Keep it, or hide it with mask and with=hash.");
                }
                Generated.requireIndependent(options, table, columns, column, "dropped");
            }
        }
        List<KeyConstraint> constraints = table.constraints().stream()
                .filter(constraint -> kept.containsAll(constraint.columns()))
                .map(constraint -> new KeyConstraint(
                        among(kept, constraint.columns()), constraint.primary(), constraint.deferrable()))
                .toList();
        return new Projection(table.shaped(columns, among(kept, table.key()), constraints), kept);
    }

    /** Copies the values: a row that shared the old bytes would carry the dropped ones along. */
    @Override
    protected Row image(Row row) {
        Row.Builder narrow = new Row.Builder(kept.length);
        for (int column : kept) {
            narrow.add(row, column);
        }
        return narrow.build();
    }

    @Override
    protected CascadeStep cascade(CascadeStep step, Outlet outlet) {
        return step.in(leaving(), column -> ArrayUtils.indexOf(kept, column));
    }

    private static List<Integer> among(List<Integer> kept, List<Integer> columns) {
        return columns.stream().map(kept::indexOf).toList();
    }
}
