package dev.spoor.change;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives rows as typed Java values, for those who ask. Replication itself never decodes a value. */
public final class Values {
    private Values() {}

    /** The row in column order, without its absent values. */
    public static Map<String, @Nullable Object> asMap(Table table, Row row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < row.size(); i++) {
            if (!row.isAbsent(i)) {
                Column column = table.columns().get(i);
                String text = row.text(i);
                values.put(
                        column.name(),
                        text == null ? null : decode(column.type().logical(), text));
            }
        }
        return values;
    }

    /** A value that its Java type cannot hold, such as a NaN decimal, an infinite date or 24:00, stays text. */
    public static Object decode(LogicalType type, String text) {
        try {
            return switch (type) {
                case BOOLEAN -> text.equals("t");
                case SMALLINT -> Short.valueOf(text);
                case INTEGER -> Integer.valueOf(text);
                case BIGINT -> Long.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case REAL -> Float.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case BINARY -> HexFormat.of().parseHex(text, "\\x".length(), text.length());
                case DATE -> LocalDate.parse(text);
                case TIME -> LocalTime.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                case TIMESTAMP_WITH_ZONE -> OffsetDateTime.parse(text.replace(' ', 'T'));
                case UUID -> UUID.fromString(text);
                case TEXT, JSON, OTHER -> text;
            };
        } catch (NumberFormatException | DateTimeException beyondJava) {
            return text;
        }
    }
}
