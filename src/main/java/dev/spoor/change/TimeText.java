package dev.spoor.change;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes dates and times in the text form of rows. */
final class TimeText {
    private static final int MOST_DIGITS = 6;

    /** What {@link Values#decode} leaves as text. */
    private static final Pattern BEYOND_JAVA =
            Pattern.compile("-?infinity|\\d{5,}-\\d\\d-\\d\\d[ \\d:.+]*|\\d{4}-\\d\\d-\\d\\d[ \\d:.+]* BC");

    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NORMAL)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);

    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffset("+HH:mm:ss", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private TimeText() {}

    static String of(ColumnType type, Object value) {
        LogicalType logical = type.logical();
        if (value instanceof String text
                && (logical == LogicalType.TIME
                        ? text.equals("24:00:00")
                        : BEYOND_JAVA.matcher(text).matches())) {
            return text;
        }
        TemporalAccessor time = temporal(logical, value);
        if (logical == LogicalType.TIME) {
            if (time.isSupported(ChronoField.EPOCH_DAY) || time.isSupported(ChronoField.OFFSET_SECONDS)) {
                throw new DateTimeException("Its day or its offset would be lost");
            }
            return clock(type, LocalTime.from(time));
        }
        LocalDateTime local = time instanceof LocalDate day ? day.atStartOfDay() : LocalDateTime.from(time);
        if (logical == LogicalType.TIMESTAMP_WITH_ZONE && time.isSupported(ChronoField.OFFSET_SECONDS)) {
            local = local.minusSeconds(time.get(ChronoField.OFFSET_SECONDS));
        }
        if (logical == LogicalType.DATE && !local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new UnfitValue("has a time of day, which " + type.declaration() + " does not hold.");
        }
        return DAY.format(local)
                + (logical == LogicalType.DATE ? "" : " " + clock(type, local.toLocalTime()))
                + (logical == LogicalType.TIMESTAMP_WITH_ZONE ? "+00" : "")
                + (local.getYear() < 1 ? " BC" : "");
    }

    @SuppressWarnings("JavaUtilDate") // Users' code has them.
    private static TemporalAccessor temporal(LogicalType type, Object value) {
        if (value instanceof java.sql.Date day) {
            return day.toLocalDate();
        }
        if (value instanceof java.sql.Time time) {
            return time.toLocalTime().plus(Math.floorMod(time.getTime(), 1000), ChronoUnit.MILLIS);
        }
        if (value instanceof java.sql.Timestamp stamp && type != LogicalType.TIMESTAMP_WITH_ZONE) {
            return stamp.toLocalDateTime();
        }
        if (value instanceof Date date) {
            return date.toInstant().atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Temporal time) {
            return time instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : time;
        }
        String text = Values.text(value).strip().replace(' ', 'T');
        return type == LogicalType.TIME
                ? LocalTime.parse(text)
                : MOMENT.parseBest(text, OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
    }

    private static String clock(ColumnType type, LocalTime time) {
        String text = DateTimeFormatter.ISO_LOCAL_TIME.format(time.truncatedTo(ChronoUnit.MICROS));
        if (text.length() - "00:00:00.".length() > type.modifier(0).orElse(MOST_DIGITS)) {
            throw new UnfitValue("has more digits of a second than " + type.declaration() + " holds.");
        }
        return text;
    }
}
