package dev.spoor.sink.jdbc.standard;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.sink.jdbc.plain.Field;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Set;

/**
 * A type as JDBC's metadata gives it.
 *
 * @param code from {@link Types}
 * @param size its length or its digits; 0 if it has no such limit
 * @param scale its digits after the point; negative if it has no such limit
 */
record JdbcType(int code, String name, int size, int scale) {
    private static final Set<Integer> LARGE =
            Set.of(Types.CLOB, Types.NCLOB, Types.BLOB, Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.LONGVARBINARY);

    static JdbcType read(ResultSet row, String size, String scale) throws SQLException {
        return new JdbcType(row.getInt("DATA_TYPE"), row.getString("TYPE_NAME"), row.getInt(size), row.getInt(scale));
    }

    /** Whether many databases would not compare it. */
    static boolean isLarge(Field field) {
        return LARGE.contains(field.jdbcType());
    }

    ColumnType neutral() {
        if (name.equalsIgnoreCase("UUID")) {
            return ColumnType.builtIn(LogicalType.UUID, "uuid");
        }
        String length = size > 0 ? "(" + size + ")" : "";
        String digits = "(" + Math.max(0, scale) + ")";
        return switch (name.equalsIgnoreCase("REAL") ? Types.REAL : code) {
            case Types.BOOLEAN, Types.BIT -> ColumnType.builtIn(LogicalType.BOOLEAN, "boolean");
            case Types.TINYINT, Types.SMALLINT -> ColumnType.builtIn(LogicalType.SMALLINT, "smallint");
            case Types.INTEGER -> ColumnType.builtIn(LogicalType.INTEGER, "integer");
            case Types.BIGINT -> ColumnType.builtIn(LogicalType.BIGINT, "bigint");
            case Types.DECIMAL, Types.NUMERIC ->
                ColumnType.builtIn(
                        LogicalType.DECIMAL,
                        size > 0 && scale >= 0 ? "numeric(" + size + "," + scale + ")" : "numeric");
            case Types.REAL -> ColumnType.builtIn(LogicalType.REAL, "real");
            case Types.FLOAT, Types.DOUBLE -> ColumnType.builtIn(LogicalType.DOUBLE, "double precision");
            case Types.CHAR, Types.NCHAR -> ColumnType.builtIn(LogicalType.TEXT, "character(" + size + ")");
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                ColumnType.builtIn(LogicalType.TEXT, "character varying" + length);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                ColumnType.builtIn(LogicalType.BINARY, "bytea" + length);
            case Types.DATE -> ColumnType.builtIn(LogicalType.DATE, "date");
            case Types.TIME -> ColumnType.builtIn(LogicalType.TIME, "time" + digits);
            case Types.TIMESTAMP -> ColumnType.builtIn(LogicalType.TIMESTAMP, "timestamp" + digits);
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                ColumnType.builtIn(LogicalType.TIMESTAMP_WITH_ZONE, "timestamp" + digits + " with time zone");
            default -> ColumnType.builtIn(LogicalType.OTHER, name);
        };
    }

    /** As in CREATE TABLE. The numbers go where the name has room for them, or after its type's own words. */
    @Override
    public String toString() {
        String numbers = switch (neutral().logical()) {
            case DECIMAL -> size > 0 && scale >= 0 ? "(" + size + "," + scale + ")" : "";
            case TEXT, BINARY -> size > 0 && !LARGE.contains(code) ? "(" + size + ")" : "";
            case TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE -> scale >= 0 ? "(" + scale + ")" : "";
            default -> "";
        };
        return name.replaceFirst("(?i) ?\\([\\d, ]*\\)|(?= WITH)|$", numbers);
    }
}
