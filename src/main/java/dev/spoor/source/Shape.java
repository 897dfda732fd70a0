package dev.spoor.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** Parts of a table's shape, small enough for a bookmark. */
public final class Shape {
    private Shape() {}

    /** A hash of the key's columns alone. */
    public static String ofKey(Table table) {
        return hash(describe(table.key().stream().map(table.columns()::get).toList())
                .toString());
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
