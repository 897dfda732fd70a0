package dev.spoor.jdbc;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Locale;

/**
 * A date and time that the JVM's zone does not have, since its clocks were put forward. A plain {@link Timestamp} would be
 * an hour late. This one prints as the column's value, and is written back as that, until an exit changes it.
 */
final class SkippedTime extends Timestamp {
    private static final long serialVersionUID = 1;

    private final Instant unchanged;
    private final LocalDateTime time;

    SkippedTime(Timestamp shifted, LocalDateTime time) {
        super(shifted.getTime());
        setNanos(shifted.getNanos());
        this.unchanged = shifted.toInstant();
        this.time = time;
    }

    @Override
    public LocalDateTime toLocalDateTime() {
        return toInstant().equals(unchanged) ? time : super.toLocalDateTime();
    }

    @Override
    public String toString() {
        String shifted = super.toString();
        return String.format(Locale.ROOT, "%tF %<tT", toLocalDateTime()) + shifted.substring(shifted.indexOf('.'));
    }
}
