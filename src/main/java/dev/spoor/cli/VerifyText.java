package dev.spoor.cli;

import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.OneLine;
import dev.spoor.verify.Report;
import dev.spoor.verify.Verdict;
import dev.spoor.verify.Verdict.Counts;
import dev.spoor.verify.Verdict.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A verification's report, for people. */
record VerifyText(Report report) {
    private static final int LONGEST_VALUE = 100;

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        String heading = "";
        for (Verdict table : report.tables()) {
            String way = table.subscription() + " -> " + table.sink();
            if (!way.equals(heading)) {
                heading = way;
                lines.add(way);
            }
            lines.add("  " + table.table() + ": " + headline(table));
            details(table).forEach(line -> lines.add("    " + line));
        }
        lines.addAll(report.notes());
        long wrong = report.tables().stream().filter(table -> !table.isRight()).count();
        lines.add(
                wrong == 0
                        ? count(report.tables().size(), "table") + ", no differences" + (isRepaired() ? " left." : ".")
                        : "Not equal: " + wrong + " of " + count(report.tables().size(), "table") + ".");
        return lines.stream().map(OneLine::of).toList();
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private boolean isRepaired() {
        return report.tables().stream().anyMatch(table -> table.repaired() != null);
    }

    private static String headline(Verdict table) {
        return count(table.rows(), "row") + ", "
                + (table.found().total() > 0 ? describe(table.found()) : word(table.state()));
    }

    private static List<String> details(Verdict table) {
        List<String> lines = new ArrayList<>(table.faults());
        for (Kind kind : Kind.values()) {
            List<Example> examples = table.examples().stream()
                    .filter(example -> example.kind() == kind)
                    .toList();
            examples.forEach(example -> lines.add(describe(example)));
            long more = table.found().of(kind)
                    - examples.stream().mapToLong(Example::rows).sum();
            if (more > 0 && !examples.isEmpty()) {
                lines.add("%-9s  and %d more".formatted(word(kind), more));
            }
        }
        lines.addAll(table.notes());
        Verdict.Repaired repaired = table.repaired();
        if (repaired != null) {
            lines.add("Repaired: " + describe(repaired.written()) + "."
                    + (repaired.left().total() == 0 ? "" : " Left: " + describe(repaired.left()) + "."));
        }
        return lines;
    }

    private static String describe(Example example) {
        String values = example.key().values().stream()
                .map(value -> value == null ? "NULL" : StringUtils.abbreviate(value, LONGEST_VALUE))
                .collect(Collectors.joining(", "));
        return "%-9s  (%s)=(%s)"
                        .formatted(
                                word(example.kind()),
                                String.join(", ", example.key().keySet()),
                                values)
                + (example.rows() > 1 ? ", " + example.rows() + " times" : "")
                + (example.columns().isEmpty() ? "" : " in " + String.join(", ", example.columns()));
    }

    private static String describe(Counts counts) {
        return counts.total() == 0
                ? "no rows"
                : Arrays.stream(Kind.values())
                        .filter(kind -> counts.of(kind) > 0)
                        .map(kind -> counts.of(kind) + " " + word(kind))
                        .collect(Collectors.joining(", "));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
