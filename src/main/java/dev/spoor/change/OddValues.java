package dev.spoor.change;

import java.time.YearMonth;
import java.util.regex.Pattern;

/** Finds the values that MySQL can hold and most other databases cannot. */
public final class OddValues {
    private static final int DATE_SIZE = "0000-00-00".length();
    private static final Pattern MOMENT =
            Pattern.compile("\\d{4}-(0\\d|1[012])-([012]\\d|3[01])( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?)?");

    private OddValues() {}

    public static boolean hasDays(ColumnType type) {
        LogicalType logical = type.logical();
        return logical == LogicalType.DATE
                || logical == LogicalType.TIMESTAMP
                || logical == LogicalType.TIMESTAMP_WITH_ZONE;
    }

    /** Whether a value of a type that {@link #hasDays} has a year, month or day of 0, or a day that its month lacks. */
    public static boolean isZeroDate(Row row, int column) {
        byte[] bytes = row.bytes();
        int at = row.offset(column);
        if (row.length(column) < DATE_SIZE || bytes[at + 4] != '-') {
            return false;
        }
        int year = 100 * pair(bytes, at) + pair(bytes, at + 2);
        int month = pair(bytes, at + 5);
        return year == 0
                || month == 0
                || month > 12
                || !YearMonth.of(year, month).isValidDay(pair(bytes, at + 8));
    }

    public static boolean hasNul(Row row, int column) {
        byte[] bytes = row.bytes();
        for (int at = row.offset(column), end = at + row.length(column); at < end; at++) {
            if (bytes[at] == 0) {
                return true;
            }
        }
        return false;
    }

    static boolean isOdd(ColumnType type, String text) {
        return hasDays(type)
                ? MOMENT.matcher(text).matches() && isZeroDate(Row.of(text), 0)
                : type.logical() == LogicalType.TEXT && text.indexOf(0) >= 0;
    }

    private static int pair(byte[] bytes, int at) {
        return 10 * (bytes[at] - '0') + bytes[at + 1] - '0';
    }
}
