package dev.spoor.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Values;
import dev.spoor.mysql.NativeType;
import java.math.BigInteger;
import java.sql.Types;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How Canal describes a column, and prints its values.
 *
 * @param code from {@link Types}
 * @param printer null where a value's text is right as it is
 */
record CanalColumn(String declaration, int code, @Nullable UnaryOperator<String> printer) {

    static CanalColumn of(ColumnType type) {
        NativeType own = NativeType.of(type);
        return own == null
                ? new CanalColumn(type.declaration(), type.logical().jdbcCode(), printer(type.logical()))
                : new CanalColumn(
                        own.in(null, null).toString(), code(own, type.logical()), printer(own, type.logical()));
    }

    /** An unsigned integer has the next larger type's. */
    private static int code(NativeType own, LogicalType logical) {
        return switch (own.name()) {
            case "tinyint" -> own.unsigned() ? Types.SMALLINT : Types.TINYINT;
            case "bit" -> Types.BIT;
            case "time" -> Types.TIME;
            case "timestamp" -> Types.TIMESTAMP;
            case "char", "enum", "set", "uuid", "inet4", "inet6" -> Types.CHAR;
            case "year", "json" -> Types.VARCHAR;
            case "tinytext", "text", "mediumtext", "longtext" -> Types.CLOB;
            default -> logical.jdbcCode();
        };
    }

    private static @Nullable UnaryOperator<String> printer(NativeType own, LogicalType logical) {
        int size = own.size(0);
        return switch (own.name()) {
            case "bit" -> size == 1 ? printer(logical) : text -> new BigInteger(text, 2).toString();
            case "year" -> text -> text.equals("0") ? "0000" : text;
            case "float" -> text -> Float.valueOf(text).toString();
            case "double" -> text -> Double.valueOf(text).toString();
            case "time", "datetime", "timestamp" -> text -> withDigits(inUtc(text), size);
            default -> printer(logical);
        };
    }

    private static @Nullable UnaryOperator<String> printer(LogicalType logical) {
        return switch (logical) {
            case BOOLEAN -> text -> text.equals("t") ? "1" : "0";
            case BINARY -> text -> new String((byte[]) Values.decode(logical, text), ISO_8859_1);
            case TIMESTAMP_WITH_ZONE -> CanalColumn::inUtc;
            default -> null;
        };
    }

    private static String inUtc(String time) {
        return time.replace("+00", "");
    }

    private static String withDigits(String time, int digits) {
        String pointed = digits == 0 || time.contains(".") ? time : time + ".";
        return pointed + "0".repeat(Math.max(0, pointed.indexOf('.') + 1 + digits - pointed.length()));
    }
}
