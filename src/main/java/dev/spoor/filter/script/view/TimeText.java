package dev.spoor.filter.script.view;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;

/** Writes dates and times in the text form of rows. A moment that has no zone of its own is written in UTC. */
final class TimeText {
    private static final int MOST_DIGITS = 6;

    private TimeText() {}

    static String of(ColumnType type, Object value) {
        if (type.logical() != LogicalType.TIME && value.toString().matches("-?infinity")) {
            return value.toString();
        }
        TemporalAccessor time = temporal(type.logical(), value);
        return switch (type.logical()) {
            case DATE -> LocalDate.from(time).toString();
            case TIME -> clock(type, time);
            case TIMESTAMP -> LocalDate.from(time) + " " + clock(type, time);
            default -> {
                OffsetDateTime utc = OffsetDateTime.from(time).withOffsetSameInstant(ZoneOffset.UTC);
                yield utc.toLocalDate() + " " + clock(type, utc) + "+00";
            }
        };
    }

    @SuppressWarnings("JavaUtilDate") // Scripts for KFS use it.
    private static TemporalAccessor temporal(LogicalType type, Object value) {
        if (value instanceof java.sql.Timestamp stamp) {
            return stamp.toInstant().atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        if (value instanceof TemporalAccessor time) {
            return time;
        }
        if (value instanceof java.util.Date date && date.getClass() == java.util.Date.class) {
            return date.toInstant().atOffset(ZoneOffset.UTC);
        }
        String text = ValueText.text(value).strip().replace(' ', 'T');
        return switch (type) {
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            default -> OffsetDateTime.parse(text);
        };
    }

    private static String clock(ColumnType type, TemporalAccessor time) {
        String text =
                DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.from(time).truncatedTo(ChronoUnit.MICROS));
        if (text.length() - "00:00:00.".length() > SqlTypes.modifier(type, 0).orElse(MOST_DIGITS)) {
            throw new Misuse("has more digits of a second than " + type.declaration() + " holds.");
        }
        return text;
    }
}
