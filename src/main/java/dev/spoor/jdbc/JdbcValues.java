package dev.spoor.jdbc;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.UnfitValue;
import dev.spoor.change.Values;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;

/** Gives values as JDBC's classes. One that its class cannot hold stays text, as in {@link Values#decode}. */
public final class JdbcValues {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private JdbcValues() {}

    /** The value as one of another type would be given; its text if that type does not have it. */
    public static Object converted(LogicalType own, LogicalType wanted, String text) {
        boolean sameText = own.isExactNumber() && own != LogicalType.DECIMAL && wanted.isExactNumber();
        if (own == wanted || sameText) {
            return of(wanted, text);
        }
        try {
            Object value = wanted == LogicalType.BINARY ? text : Values.decode(own, text);
            return of(wanted, Values.encode(ColumnType.builtIn(wanted, ""), value));
        } catch (UnfitValue unfit) {
            return text;
        }
    }

    public static Object of(LogicalType type, String text) {
        Object value = Values.decode(type, text);
        if (value instanceof LocalDateTime time) {
            Timestamp stamp = Timestamp.valueOf(time);
            return stamp.toLocalDateTime().equals(time) ? stamp : new SkippedTime(stamp, time);
        }
        if (value instanceof OffsetDateTime moment) {
            return Timestamp.from(moment.toInstant());
        }
        if (value instanceof LocalDate day) {
            Date date = Date.valueOf(day);
            return date.toLocalDate().equals(day) ? date : text;
        }
        if (value instanceof LocalTime time) {
            return time.toNanoOfDay() % NANOS_PER_MILLI == 0 ? timeOf(time) : text;
        }
        return value;
    }

    @SuppressWarnings("JavaUtilDate") // The API has it.
    private static Time timeOf(LocalTime time) {
        return new Time(Time.valueOf(time).getTime() + time.get(ChronoField.MILLI_OF_SECOND));
    }
}
