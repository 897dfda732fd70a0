package dev.spoor.trail;

import dev.spoor.change.SpoorException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How long a trail keeps what its readers have passed.
 *
 * @param segmentBytes the size at which a segment ends, with the next commit
 */
public record Retention(Duration age, long segmentBytes) {
    public static final String DEFAULT_AGE = "7d";

    private static final Pattern AGE = Pattern.compile("(\\d{1,9}) ?([smhd])");
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();
    private static final Duration YOUNGEST_SEGMENT = Duration.ofSeconds(1);
    private static final Duration OLDEST_SEGMENT = Duration.ofDays(1);

    /** A bare number is refused: Camel would take 7 for milliseconds, and a week's log would be gone. */
    public static Duration parseAge(String option, String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        Matcher age = AGE.matcher(plain);
        if (age.matches()) {
            return Duration.parse((age.group(2).equals("d") ? "P" : "PT") + age.group(1) + age.group(2));
        }
        return switch (plain) {
            case "0" -> Duration.ZERO;
            case "forever" -> FOREVER;
            default ->
                throw SpoorException.misconfigured(option + "=" + text
                        + " is not possible. Write a number with s, m, h or d, such as 36h or 7d; or 0; or forever.");
        };
    }

    /** Only whole segments are removed, so a quiet trail must end its segment by age. */
    Duration segmentAge() {
        Duration quarter = age.dividedBy(4);
        return Collections.min(List.of(OLDEST_SEGMENT, Collections.max(List.of(YOUNGEST_SEGMENT, quarter))));
    }
}
