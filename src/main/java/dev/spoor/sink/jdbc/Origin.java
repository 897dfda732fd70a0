package dev.spoor.sink.jdbc;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A key column that a sink adds to each table, with one value, so that many sources can share the table. */
public record Origin(String column, String value) {
    /** The bookmark's key has room for this much. */
    private static final int LONGEST = 200;

    private static final ColumnType TEXT = ColumnType.builtIn(LogicalType.TEXT, "text");

    /** From {@code COLUMN:VALUE}. */
    public static Origin parse(String place, String text) {
        String[] parts = text.split("[:：]", 2);
        if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank() || text.length() > LONGEST) {
            throw SpoorException.misconfigured(place + ": origin=" + text + " is not possible. Write a column and its"
                    + " value, as in origin=branch:b01, in at most " + LONGEST + " characters.");
        }
        return new Origin(parts[0].strip(), parts[1].strip());
    }

    /** Whether a sink with the other origin, as a bookmark has it, could write the same rows. */
    boolean overlaps(String other) {
        return other.equals(toString()) || !other.startsWith(column + ":");
    }

    Column asColumn() {
        return new Column(column, TEXT, false, null);
    }

    /** The column comes first. It is last in the key by which rows are sorted, where it tells none apart. */
    Table addTo(Table table) {
        List<Column> columns = new ArrayList<>(List.of(asColumn()));
        columns.addAll(table.columns());
        return table.shaped(
                columns,
                table.key().isEmpty()
                        ? List.of()
                        : Stream.concat(shifted(table.key()), Stream.of(0)).toList(),
                table.constraints().stream()
                        .map(key -> new Table.KeyConstraint(
                                Stream.concat(Stream.of(0), shifted(key.columns()))
                                        .toList(),
                                key.primary(),
                                key.deferrable()))
                        .toList());
    }

    private static Stream<Integer> shifted(List<Integer> columns) {
        return columns.stream().map(position -> position + 1);
    }

    @Override
    public String toString() {
        return column + ":" + value;
    }
}
