package dev.spoor.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.spoor.change.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code check} prints, grouped by the place where each fix goes. */
final class CheckReport {
    private final List<String> subscriptions;
    private final Map<String, List<Finding>> byPlace;

    CheckReport(List<String> subscriptions, List<Finding> findings) {
        this.subscriptions = subscriptions;
        byPlace = findings.stream().distinct().collect(groupingBy(Finding::place, LinkedHashMap::new, toList()));
    }

    List<String> asText() {
        List<String> lines = new ArrayList<>();
        byPlace.forEach((place, findings) -> {
            lines.add(place);
            for (Finding finding : findings) {
                lines.add(prefixed("  ", (finding.note() ? "Note: " : "") + finding.problem()));
                if (!finding.fix().isEmpty()) {
                    lines.add(prefixed("    ", "Fix: " + finding.fix()));
                }
                if (finding.sql() != null) {
                    lines.add(prefixed("      ", finding.sql()));
                }
            }
            lines.add("");
        });
        lines.add(summary());
        return lines;
    }

    List<String> asScript() {
        List<String> lines = new ArrayList<>(List.of(comment(summary())));
        if (byPlace.size() > 1) {
            lines.add(comment("Run each part in the database that its heading names."));
        }
        byPlace.forEach((place, findings) -> {
            lines.add("");
            lines.add(comment("==== " + place + " ===="));
            for (Finding finding : findings) {
                lines.add("");
                lines.add(comment(finding.problem() + "\n" + finding.fix()));
                String sql = finding.sql();
                if (sql != null) {
                    lines.add(sql.strip().endsWith(";") ? sql.strip() : sql.strip() + ";");
                }
            }
        });
        return lines;
    }

    private String summary() {
        long count = byPlace.values().stream()
                .flatMap(List::stream)
                .filter(finding -> !finding.note())
                .count();
        if (count > 0) {
            return count + (count == 1 ? " finding." : " findings.");
        }
        return subscriptions.isEmpty()
                ? "No findings. The routes load, but none starts at a Spoor source such as cdc-postgres."
                : "No findings. Ready to run: " + String.join(", ", subscriptions) + ".";
    }

    /** A name from a database may hold line breaks, and what follows one must stay a comment. */
    private static String comment(String text) {
        return prefixed("-- ", text);
    }

    private static String prefixed(String prefix, String text) {
        return text.lines().map(line -> prefix + line).collect(joining("\n"));
    }
}
