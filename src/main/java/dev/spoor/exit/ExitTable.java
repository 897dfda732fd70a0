package dev.spoor.exit;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.List;

/** A table as exits see it: as it reaches the sink, and as the target has it. Columns count from 0. */
public final class ExitTable {
    private final Table table;
    private final String schema;
    private final List<Column> columns;
    private final int[] positions;
    private final ColumnNames names;

    /** The target's schema and columns; it has at least those of the table. */
    public ExitTable(Table table, String schema, List<Column> columns) {
        this.table = table;
        this.schema = schema;
        this.columns = List.copyOf(columns);
        List<String> arriving = table.columns().stream().map(Column::name).toList();
        this.positions = columns.stream()
                .mapToInt(column -> arriving.indexOf(column.name()))
                .toArray();
        this.names = new ColumnNames(columns);
    }

    /** The table as the route's filters have left it. Source images have its columns. */
    public Table table() {
        return table;
    }

    public String schema() {
        return schema;
    }

    public String name() {
        return table.name();
    }

    /** The target's columns in its own order, which an {@link Image} has. */
    public List<Column> columns() {
        return columns;
    }

    /** See {@link ColumnNames#indexOf}. */
    public int indexOf(String name) {
        return names.indexOf(name);
    }

    /** Where a target's column is in a source image; -1 if only the target has it. */
    public int sourcePosition(int column) {
        return positions[column];
    }

    public boolean isKey(int column) {
        return table.key().contains(positions[column]);
    }

    @Override
    public String toString() {
        return schema + "." + name();
    }
}
