package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Quote;
import dev.spoor.mysql.Relations;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fits one table into InnoDB's limits on a key and on a row, and creates it. */
final class Creator {
    private static final int KEY_BYTES = 3072;
    private static final int WIDEST_OTHER_TYPE = 30;
    private static final int ROW_TOO_LARGE = 1118;

    private final Declarations declarations;
    private final Table table;
    private final List<NativeType> types = new ArrayList<>();
    /** The key columns of which an index holds only so many characters. */
    private final Map<Integer, Integer> prefixes = new HashMap<>();

    Creator(Declarations declarations, Table table) throws SQLException {
        this.declarations = declarations;
        this.table = table;
        for (Column column : table.columns()) {
            types.add(declarations.of(column.type()));
        }
        for (KeyConstraint key : table.constraints()) {
            fit(key);
        }
    }

    /** Whether the column gets that type, but for a width that is only shown. */
    boolean gives(int column, NativeType other) {
        return List.of(types.get(column), outOfRow(column)).stream()
                .anyMatch(type -> type.name().equals(other.name())
                        && type.unsigned() == other.unsigned()
                        && type.labels().equals(other.labels())
                        && Objects.equals(type.charset(), other.charset())
                        && (type.name().matches(".*int|year")
                                || (type.size(0) == other.size(0) && type.size(1) == other.size(1))));
    }

    void create(Sql sql, String schema, @Nullable String serial) throws SQLException {
        // IF NOT EXISTS alone would wait for those who use the database.
        if (!Relations.databases(sql).contains(schema)) {
            sql.execute("CREATE DATABASE IF NOT EXISTS " + Quote.name(schema) + " CHARACTER SET utf8mb4");
        }
        try {
            sql.execute(statement(schema, serial, types::get));
        } catch (SQLException failure) {
            if (failure.getErrorCode() != ROW_TOO_LARGE) {
                throw failure;
            }
            sql.execute(statement(schema, serial, this::outOfRow));
        }
    }

    private String statement(String schema, @Nullable String serial, IntFunction<NativeType> typeOf) {
        StringJoiner parts = new StringJoiner(", ", "(", ")");
        if (serial != null) {
            parts.add(Quote.name(serial) + " bigint NOT NULL AUTO_INCREMENT PRIMARY KEY");
        }
        for (int place = 0; place < types.size(); place++) {
            Column column = table.columns().get(place);
            parts.add(Quote.name(column.name()) + " " + typeOf.apply(place)
                    + (column.nullable() ? " NULL" : " NOT NULL"));
        }
        for (KeyConstraint key : table.constraints()) {
            // No key can be deferred here, and the source may have broken such a key for a while.
            String kind = key.deferrable() ? "KEY (" : key.primary() ? "PRIMARY KEY (" : "UNIQUE (";
            parts.add(key.columns().stream()
                    .map(column -> Quote.name(table.columns().get(column).name())
                            + (prefixes.containsKey(column) ? "(" + prefixes.get(column) + ")" : ""))
                    .collect(Collectors.joining(", ", kind, ")")));
        }
        return table.handling()
                .rewrite("CREATE TABLE " + Quote.name(schema, table.name()) + " " + parts
                        + " ENGINE = InnoDB ROW_FORMAT = DYNAMIC")
                .replaceFirst("^CREATE TABLE (?!IF )", "CREATE TABLE IF NOT EXISTS ");
    }

    /** Such a type counts only a few bytes against the size of a row. */
    private NativeType outOfRow(int column) {
        NativeType type = types.get(column);
        boolean inKey =
                table.constraints().stream().anyMatch(key -> key.columns().contains(column));
        return inKey || !type.name().startsWith("var")
                ? type
                : NativeType.parse(type.charset() == null ? "mediumblob" : "mediumtext")
                        .in(type.charset(), type.collation());
    }

    /** The short strings get what they need, and the others share the rest. */
    private void fit(KeyConstraint key) throws SQLException {
        List<Integer> strings = key.columns().stream()
                .filter(column -> lengthOf(types.get(column)) > 0)
                .sorted(Comparator.comparing(column -> lengthOf(types.get(column))))
                .toList();
        int room = KEY_BYTES - (key.columns().size() - strings.size()) * WIDEST_OTHER_TYPE;
        for (int i = 0; i < strings.size(); i++) {
            int column = strings.get(i);
            NativeType type = types.get(column);
            int width = declarations.widthOf(type);
            int length = Math.min(lengthOf(type), room / (strings.size() - i) / width);
            room -= length * width;
            if (length == type.size(0)) {
                continue;
            }
            if (NativeType.of(table.columns().get(column).type()) != null) {
                prefixes.merge(
                        column, type.name().startsWith("tiny") ? Math.min(length, 255 / width) : length, Math::min);
            } else if (type.charset() == null) {
                types.set(column, NativeType.parse("varbinary(" + length + ")"));
            } else {
                types.set(column, declarations.text("varchar(" + length + ")"));
            }
        }
    }

    /** In characters; 0 if it is no string. */
    private static int lengthOf(NativeType type) {
        if (type.name().matches(".*(text|blob)")) {
            return Integer.MAX_VALUE;
        }
        return type.name().matches("(var)?(char|binary)") ? type.size(0) : 0;
    }
}
