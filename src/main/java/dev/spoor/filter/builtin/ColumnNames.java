package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Renames a table's columns. Its rows stay as they are. */
final class ColumnNames {
    private ColumnNames() {}

    static Table changed(Options options, Table table, Function<Column, String> newName) {
        Map<String, String> newNames = new HashMap<>();
        Map<String, String> oldNames = new HashMap<>();
        for (Column column : table.columns()) {
            String name = newName.apply(column);
            String rival = oldNames.put(name, column.name());
            if (rival != null) {
                throw options.wrong("The columns " + rival + " and " + column.name() + " of " + table
                        + " would both be named " + name + ". Rename one of them to something else.");
            }
            if (!name.equals(column.name())) {
                newNames.put(column.name(), name);
            }
        }
        if (newNames.isEmpty()) {
            return table;
        }
        List<Column> columns = table.columns().stream()
                .map(column -> Generated.renamed(column, newNames))
                .toList();
        return table.shaped(columns, table.key(), table.constraints());
    }
}
