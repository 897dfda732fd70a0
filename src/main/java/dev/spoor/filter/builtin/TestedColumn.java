package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import dev.spoor.filter.Nearest;
import java.util.List;

/** Finds a column that a filter reads. */
public final class TestedColumn {
    private TestedColumn() {}

    /** Its position. Fails if the table lacks it, or if the log never has its value. */
    public static int in(Table table, String name, Options options) {
        List<String> names = table.columns().stream().map(Column::name).toList();
        int column = names.indexOf(name);
        if (column < 0) {
            throw options.wrong(
                    "The rule for " + table + "." + name + " matches no column." + Nearest.hint(name, names));
        }
        if (table.columns().get(column).isGenerated()) {
            throw options.wrong("The column " + name + " of " + table
                    + " is generated, so the log leaves it out. Read the columns that it is made from.");
        }
        return column;
    }
}
