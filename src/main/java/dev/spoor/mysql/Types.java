package dev.spoor.mysql;

import static dev.spoor.change.ColumnType.builtIn;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;

/** Gives each type of MySQL and MariaDB the nearest neutral one that holds every value. */
public final class Types {
    private static final ColumnType SMALLINT = builtIn(LogicalType.SMALLINT, "smallint");
    private static final ColumnType INTEGER = builtIn(LogicalType.INTEGER, "integer");
    private static final ColumnType BIGINT = builtIn(LogicalType.BIGINT, "bigint");
    private static final ColumnType BYTES = builtIn(LogicalType.BINARY, "bytea");

    private Types() {}

    /** The neutral type, with the native one in it. */
    public static ColumnType of(NativeType type) {
        return neutral(type).withNative(new ColumnType.Native(NativeType.FAMILY, type.toString()));
    }

    private static ColumnType neutral(NativeType type) {
        int size = type.size(0);
        return switch (type.name()) {
            case "tinyint", "year" -> SMALLINT;
            case "smallint" -> type.unsigned() ? INTEGER : SMALLINT;
            case "mediumint" -> INTEGER;
            case "int" -> type.unsigned() ? BIGINT : INTEGER;
            case "bigint" -> type.unsigned() ? builtIn(LogicalType.DECIMAL, "numeric(20,0)") : BIGINT;
            case "decimal" -> builtIn(LogicalType.DECIMAL, "numeric(" + size + "," + type.size(1) + ")");
            case "float" -> builtIn(LogicalType.REAL, "real");
            case "double" -> builtIn(LogicalType.DOUBLE, "double precision");
            case "bit" ->
                size == 1 ? builtIn(LogicalType.BOOLEAN, "boolean") : builtIn(LogicalType.OTHER, "bit(" + size + ")");
            case "date" -> builtIn(LogicalType.DATE, "date");
            // It runs from -838:59:59 to 838:59:59.
            case "time" -> builtIn(LogicalType.OTHER, "interval");
            case "datetime" -> builtIn(LogicalType.TIMESTAMP, "timestamp(" + size + ") without time zone");
            case "timestamp" -> builtIn(LogicalType.TIMESTAMP_WITH_ZONE, "timestamp(" + size + ") with time zone");
            // A CHAR is read without its padding.
            case "char", "varchar" -> builtIn(LogicalType.TEXT, "character varying(" + Math.max(size, 1) + ")");
            case "tinytext", "text", "mediumtext", "longtext", "enum", "set" -> builtIn(LogicalType.TEXT, "text");
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> BYTES;
            // Not jsonb, which takes no NUL character, even as an escape.
            case "json" -> builtIn(LogicalType.JSON, "json");
            case "uuid" -> builtIn(LogicalType.UUID, "uuid");
            case "inet4", "inet6" -> builtIn(LogicalType.OTHER, "inet");
            default -> type.isSpatial() ? BYTES : builtIn(LogicalType.OTHER, "text");
        };
    }
}
