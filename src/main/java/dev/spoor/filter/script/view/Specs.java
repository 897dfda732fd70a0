package dev.spoor.filter.script.view;

import dev.spoor.change.Table;

/** The columns that the new values or the old ones of some rows have. */
final class Specs extends LazyList<ColumnSpec> {
    final Table table;
    final int[] columns;

    Specs(Table table, int[] columns) {
        super(columns.length);
        this.table = table;
        this.columns = columns;
    }

    @Override
    ColumnSpec make(int firstPlace) {
        return new ColumnSpec(table, columns[firstPlace]);
    }

    boolean isUntouched() {
        boolean untouched = !isRearranged();
        for (int place = 0; untouched && place < size(); place++) {
            untouched = !get(place).isEdited();
        }
        return untouched;
    }
}
