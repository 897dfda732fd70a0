package dev.spoor.change;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a subscription from running, and how to mend it.
 *
 * @param place where the fix goes, such as {@code source of shop} or {@code target warehouse}
 * @param problem one sentence
 * @param fix what to do, in words
 * @param sql the statements that do it, where there are any
 */
public record Finding(
        String place, String problem, String fix, @Nullable String sql) {
    public Finding(String place, String problem, String fix) {
        this(place, problem, fix, null);
    }

    /** Refuses to go on if there are findings, and names them all. */
    public static void requireNone(List<Finding> findings) {
        if (!findings.isEmpty()) {
            throw SpoorException.misconfigured(
                    findings.stream().map(Finding::toString).collect(Collectors.joining("\n")));
        }
    }

    @Override
    public String toString() {
        return place + ": " + problem + " " + fix + (sql == null ? "" : " " + sql);
    }
}
