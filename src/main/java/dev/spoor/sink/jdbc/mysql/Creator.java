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
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits one table into InnoDB's limits on a key and on a row, and creates it. */
final class Creator {
    private static final int ROW_TOO_LARGE = 1118;

    private final Table table;
    private final List<NativeType> types = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();

    Creator(Declarations declarations, Table table) throws SQLException {
        this.table = table;
        for (Column column : table.columns()) {
            types.add(declarations.of(column.type()));
        }
        for (KeyConstraint key : table.constraints()) {
            int[] lengths = declarations.lengthsInKey(
                    key.columns().stream().map(types::get).toList());
            for (int i = 0; i < lengths.length; i++) {
                int column = key.columns().get(i);
                // A column of the source's own type keeps it, and the index takes its start.
                if (NativeType.of(table.columns().get(column).type()) == null) {
                    types.set(column, Declarations.cut(types.get(column), lengths[i]));
                }
            }
        }
        for (KeyConstraint key : table.constraints()) {
            List<NativeType> parts = key.columns().stream().map(types::get).toList();
            int[] lengths = declarations.lengthsInKey(parts);
            keys.add(keyOf(
                    key.primary(),
                    key.deferrable(),
                    IntStream.range(0, lengths.length)
                            .mapToObj(i -> partOf(
                                    table.columns().get(key.columns().get(i)).name(), parts.get(i), lengths[i]))));
        }
    }

    /** No key can be deferred here, and the source may break such a key for a while. */
    static String keyOf(boolean primary, boolean deferrable, Stream<String> parts) {
        return parts.collect(
                Collectors.joining(", ", deferrable ? "KEY (" : primary ? "PRIMARY KEY (" : "UNIQUE (", ")"));
    }

    static String partOf(String column, NativeType type, int length) {
        return Quote.name(column) + (length < Room.lengthOf(type) ? "(" + length + ")" : "");
    }

    /** Those that create the database, if it is missing. IF NOT EXISTS alone would wait for all who use it. */
    static List<String> statementsFor(Sql sql, String schema) throws SQLException {
        return Relations.databases(sql).contains(schema)
                ? List.of()
                : List.of("CREATE DATABASE IF NOT EXISTS " + Quote.name(schema) + " CHARACTER SET utf8mb4");
    }

    void create(Sql sql, String schema, @Nullable String serial) throws SQLException {
        for (String statement : statementsFor(sql, schema)) {
            sql.execute(statement);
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
        keys.forEach(parts::add);
        return table.handling()
                .rewrite("CREATE TABLE " + Quote.name(schema, table.name()) + " " + parts
                        + " ENGINE = InnoDB ROW_FORMAT = DYNAMIC")
                .replaceFirst("^CREATE TABLE (?!IF )", "CREATE TABLE IF NOT EXISTS ");
    }

    private NativeType outOfRow(int column) {
        boolean inKey =
                table.constraints().stream().anyMatch(key -> key.columns().contains(column));
        return inKey ? types.get(column) : Declarations.outOfRow(types.get(column));
    }
}
