package dev.spoor.change;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a subscription from running, and how to mend it.
 *
 * @param place where the fix goes, such as {@code source of shop} or {@code target warehouse}
 * @param problem one sentence
 * @param fix what to do, in words; empty where the problem says it
 * @param sql the statements that do it, where there are any
 * @param note whether it is only worth knowing, and stops nothing
 */
public record Finding(
        String place, String problem, String fix, @Nullable String sql, boolean note) {
    public Finding(String place, String problem, String fix, @Nullable String sql) {
        this(place, problem, fix, sql, false);
    }

    public static Finding note(String place, String text) {
        return new Finding(place, text, "", null, true);
    }

    public Finding(String place, String problem, String fix) {
        this(place, problem, fix, null);
    }

    /** A failure as a finding. Its message has the fix already. */
    public static Finding of(String place, SpoorException failure) {
        String message = failure.getMessage();
        String problem = message.startsWith(place + ": ") ? message.substring(place.length() + 2) : message;
        String fix = failure.kind() == SpoorException.Kind.UNREACHABLE ? "Mend the URL, or start the server." : "";
        return new Finding(place, problem, fix);
    }

    /** Refuses to go on if there are findings, and names them all. */
    public static void requireNone(SpoorException.Kind kind, List<Finding> findings) {
        List<String> faults = findings.stream()
                .filter(finding -> !finding.note)
                .map(Finding::toString)
                .distinct()
                .toList();
        if (!faults.isEmpty()) {
            throw new SpoorException(kind, String.join("\n", faults), null);
        }
    }

    @Override
    public String toString() {
        return place + ": " + problem + " " + fix
                + (sql == null ? "" : sql.contains("\n") ? " 'spoor check --sql' prints the script." : " " + sql);
    }
}
