package dev.spoor.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * A table's shape, small enough for a bookmark. Each part is one word.
 *
 * @param whole a hash of its columns, their types and its key
 * @param names a hash of its columns' names in any order, and then one in their order
 */
public record Shape(String whole, String names) {

    public static Shape of(Table table) {
        List<String> names = table.columns().stream().map(Column::name).toList();
        return new Shape(
                hash(describe(table.columns()).add(table.key().toString()).toString()),
                hash(names.stream().sorted().toList().toString()) + hash(names.toString()));
    }

    /** A hash of the key's columns alone. */
    public static String ofKey(Table table) {
        return hash(describe(table.key().stream().map(table.columns()::get).toList())
                .toString());
    }

    /** Whether the other has the same names in another order. */
    public boolean isReorderedIn(Shape other) {
        return !names.equals(other.names) && names.regionMatches(0, other.names, 0, names.length() / 2);
    }

    private static StringJoiner describe(List<Column> columns) {
        StringJoiner text = new StringJoiner("\0");
        for (Column column : columns) {
            text.add(column.name()).add(column.type().declaration()).add(String.valueOf(column.generatedAs()));
            column.type().definitions().forEach(definition -> text.add(definition.statement()));
            if (column.type().nativeType() != null) {
                text.add(column.type().nativeType().declaration());
            }
        }
        return text;
    }

    private static String hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
