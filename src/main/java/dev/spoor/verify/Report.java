package dev.spoor.verify;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a verification has found.
 *
 * @param notes sentences on whole sources and sinks: that one cannot be compared, or is not running
 */
public record Report(List<Verdict> tables, List<String> notes) {
    public static final Report EMPTY = new Report(List.of(), List.of());

    /** Whether every table that was compared is equal, or has been made so. */
    public boolean isRight() {
        return tables.stream().allMatch(Verdict::isRight);
    }

    public Report and(Report other) {
        return new Report(
                Stream.concat(tables.stream(), other.tables.stream()).toList(),
                Stream.concat(notes.stream(), other.notes.stream()).toList());
    }
}
