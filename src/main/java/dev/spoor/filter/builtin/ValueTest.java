package dev.spoor.filter.builtin;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.BooleanUtils;

/** One test of {@code skipeventbyvalue}: a column, a function and a value. */
record ValueTest(String column, String function, String value) {
    static final List<String> FUNCTIONS = List.of(
            "equals",
            "equalsIgnoreCase",
            "startsWith",
            "endsWith",
            "contains",
            "==",
            "=",
            "<>",
            "!=",
            ">",
            ">=",
            "<",
            "<=");

    private static final int DIGITS_OF_A_YEAR = 4;

    /** Whether a value of the type, in its text form, matches. Throws if the test makes no sense for the type. */
    Predicate<String> on(ColumnType type) {
        UnaryOperator<String> unpadded = ValueText.unpadded(type);
        return switch (function) {
            case "equalsIgnoreCase" -> text -> unpadded.apply(text).equalsIgnoreCase(value);
            case "startsWith" -> text -> text.startsWith(value);
            case "endsWith" -> text -> unpadded.apply(text).endsWith(value);
            case "contains" -> text -> unpadded.apply(text).contains(value);
            case "equals", "==", "=" -> equality(type);
            case "<>", "!=" -> equality(type).negate();
            default -> {
                ToIntFunction<String> order = order(type)
                        .orElseThrow(() ->
                                new IllegalArgumentException(function + " compares only numbers, dates and times"));
                int sign = function.startsWith(">") ? 1 : -1;
                int least = function.endsWith("=") ? 0 : 1;
                yield text -> sign * order.applyAsInt(text) >= least;
            }
        };
    }

    private Predicate<String> equality(ColumnType type) {
        Optional<ToIntFunction<String>> ordered = order(type);
        if (ordered.isPresent()) {
            ToIntFunction<String> order = ordered.get();
            return text -> order.applyAsInt(text) == 0;
        }
        String wanted = switch (type.logical()) {
            case BOOLEAN -> truth();
            case UUID -> value.toLowerCase(Locale.ROOT);
            default -> value;
        };
        UnaryOperator<String> unpadded = ValueText.unpadded(type);
        return text -> unpadded.apply(text).equals(wanted);
    }

    /** How a column's value compares with the rule's, if the type has an order that needs no collation. */
    private Optional<ToIntFunction<String>> order(ColumnType type) {
        return switch (type.logical()) {
            case SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE -> Optional.of(orderOfNumbers());
            case DATE, TIMESTAMP, TIMESTAMP_WITH_ZONE -> Optional.of(orderOfMoments(type));
            case TIME -> {
                String bound = parsed("a time such as 23:59:59", () -> ValueText.of(LocalTime.parse(value.strip())));
                yield Optional.of(text -> text.compareTo(bound));
            }
            default -> Optional.empty();
        };
    }

    /** As in PostgreSQL, NaN is greater than any number. */
    private ToIntFunction<String> orderOfNumbers() {
        BigDecimal bound = parsed("a number", () -> new BigDecimal(value.strip()));
        return text -> ValueText.isFinite(text) ? new BigDecimal(text).compareTo(bound) : text.startsWith("-") ? -1 : 1;
    }

    /** Within the years 1 to 9999, and for the infinities, the order of the texts is that of the times. */
    private ToIntFunction<String> orderOfMoments(ColumnType type) {
        OffsetDateTime moment = parsed(
                "a date such as 2026-12-31, 2026-12-31 23:59:59 or 2026-12-31 23:59:59+08:00",
                () -> ValueText.moment(value));
        String bound = ValueText.of((type.logical() == LogicalType.TIMESTAMP_WITH_ZONE
                        ? moment.withOffsetSameInstant(ZoneOffset.UTC)
                        : moment)
                .toLocalDateTime());
        UnaryOperator<String> plain = ValueText.of(type);
        return text -> text.endsWith("BC")
                ? -1
                : text.indexOf('-') > DIGITS_OF_A_YEAR ? 1 : plain.apply(text).compareTo(bound);
    }

    private String truth() {
        Boolean truth = BooleanUtils.toBooleanObject(value.strip());
        if (truth == null) {
            throw new IllegalArgumentException("'" + value + "' is neither true nor false");
        }
        return truth ? "t" : "f";
    }

    private <T> T parsed(String wanted, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (NumberFormatException | DateTimeException failure) {
            throw new IllegalArgumentException("'" + value + "' is not " + wanted, failure);
        }
    }

    @Override
    public String toString() {
        return column + " " + function + " '" + value.replace("'", "''") + "'";
    }
}
