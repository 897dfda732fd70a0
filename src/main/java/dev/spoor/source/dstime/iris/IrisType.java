package dev.spoor.source.dstime.iris;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * IRIS's types, and their values in Spoor's form. IRIS does not hold stored values to a declared length or precision,
 * and its integers have 64 bits, so the declarations here are the widest of their kind.
 */
enum IrisType {
    BOOLEAN("boolean"),
    SMALLINT("smallint"),
    BIGINT("bigint"),
    DECIMAL("numeric"),
    DOUBLE("double precision"),
    TEXT("text"),
    BINARY("bytea"),
    DATE("date"),
    TIME("time without time zone"),
    TIMESTAMP("timestamp without time zone"),
    UUID("uuid");

    private static final Pattern BELOW_MICROSECONDS = Pattern.compile("\\.\\d{6}0*[1-9]");

    private final String declaration;

    IrisType(String declaration) {
        this.declaration = declaration;
    }

    /** By INFORMATION_SCHEMA's DATA_TYPE. */
    static @Nullable IrisType named(String dataType) {
        return switch (dataType.toLowerCase(Locale.ROOT)) {
            case "bit" -> BOOLEAN;
            case "tinyint", "smallint" -> SMALLINT;
            case "integer", "bigint" -> BIGINT;
            case "numeric", "decimal" -> DECIMAL;
            case "double" -> DOUBLE;
            case "varchar", "longvarchar" -> TEXT;
            case "varbinary", "longvarbinary" -> BINARY;
            case "date" -> DATE;
            case "time" -> TIME;
            case "timestamp", "posixtime" -> TIMESTAMP;
            case "guid", "uniqueidentifier" -> UUID;
            default -> null;
        };
    }

    ColumnType columnType() {
        return ColumnType.builtIn(LogicalType.valueOf(name()), declaration);
    }

    /** The server writes times as text, or else the driver would take them through the JVM's zone. */
    String select(String column) {
        return this == DATE || this == TIME || this == TIMESTAMP
                ? "CAST(%ODBCOUT(" + column + ") AS VARCHAR(40))"
                : column;
    }

    /** What {@link Values#encode} takes. */
    @Nullable
    Object read(ResultSet row, int column, int scale) throws SQLException {
        if (this == BINARY) {
            return row.getBytes(column);
        }
        String value = row.getString(column);
        if (value == null) {
            return null;
        }
        return switch (this) {
            case DECIMAL -> scaled(value, scale);
            case DOUBLE -> value.replaceFirst("INF$", "Infinity").replace("NAN", "NaN");
            // IRIS stores the empty string so.
            case TEXT -> value.equals("\0") ? "" : value;
            default -> value;
        };
    }

    /** Whether encoding would cut the value: IRIS keeps up to nine digits of a second. */
    boolean isTooFine(Object value) {
        return (this == TIME || this == TIMESTAMP)
                && BELOW_MICROSECONDS.matcher(value.toString()).find();
    }

    /** IRIS drops the zeros at the end, and its driver may put them back. */
    private static Object scaled(String value, int scale) {
        try {
            BigDecimal number = new BigDecimal(value).stripTrailingZeros();
            return number.setScale(Math.max(scale, number.scale()));
        } catch (NumberFormatException refusedWhenEncoded) {
            return value;
        }
    }
}
