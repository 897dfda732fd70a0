package dev.spoor.sink.jdbc.plain;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Values;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Hands values to a JDBC driver and takes them back, never through the JVM's time zone. */
public final class Binding {
    private Binding() {}

    /** The value as the Java object that stands for it in a column or a parameter of the other type. */
    public static Object objectFor(ColumnType to, ColumnType from, String text) {
        LogicalType type = to.logical();
        Object value = Values.decode(type, Exact.as(to, from, text));
        // What Java has no value for, such as an infinite date, stays text.
        Exact.require(!(value instanceof String)
                || type == LogicalType.TEXT
                || type == LogicalType.JSON
                || type == LogicalType.OTHER);
        return value;
    }

    public static void bind(PreparedStatement statement, int place, int jdbcType, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            statement.setNull(place, jdbcType);
        } else if (value instanceof BigDecimal number) {
            statement.setBigDecimal(place, number);
        } else if (value instanceof UUID) {
            statement.setString(place, value.toString());
        } else if (value instanceof Temporal time) {
            bindTime(statement, place, jdbcType, time);
        } else {
            statement.setObject(place, value);
        }
    }

    /** In the text form of the field's own type. */
    public static @Nullable String read(ResultSet row, int place, ColumnType type) throws SQLException {
        return textOf(type, type.logical() == LogicalType.BINARY ? row.getBytes(place) : row.getString(place));
    }

    static @Nullable String read(CallableStatement call, int place, ColumnType type) throws SQLException {
        return textOf(type, type.logical() == LogicalType.BINARY ? call.getBytes(place) : call.getString(place));
    }

    private static @Nullable String textOf(ColumnType type, @Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return Exact.hex(bytes);
        }
        return value == null ? null : Exact.back(type, value.toString());
    }

    /** A driver that does not know java.time, as Derby's, reads the digits. java.sql's classes lack some times. */
    private static void bindTime(PreparedStatement statement, int place, int jdbcType, Temporal time)
            throws SQLException {
        try {
            statement.setObject(place, time);
        } catch (SQLException unknown) {
            LogicalType type = switch (jdbcType) {
                case java.sql.Types.DATE -> LogicalType.DATE;
                case java.sql.Types.TIME -> LogicalType.TIME;
                case java.sql.Types.TIMESTAMP -> LogicalType.TIMESTAMP;
                default -> throw unknown;
            };
            statement.setString(place, Values.encode(ColumnType.builtIn(type, ""), time));
        }
    }
}
