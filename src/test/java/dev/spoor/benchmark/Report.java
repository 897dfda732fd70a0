package dev.spoor.benchmark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The figures as Markdown, with a column for each workload. */
final class Report {
    private final Map<Workload, List<Result>> results;
    private final List<String> lines = new ArrayList<>();

    private Report(Map<Workload, List<Result>> results) {
        this.results = results;
    }

    /** The setting is a sentence on the servers, given their version. */
    static String of(Map<Workload, List<Result>> results, UnaryOperator<String> setting) {
        return new Report(results).write(setting);
    }

    static double median(double... values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private String write(UnaryOperator<String> setting) {
        row("Seconds", Workload::name);
        lines.add("|---|" + String.join("", Collections.nCopies(results.size(), "---:|")));
        row("Changes", workload -> String.format(Locale.ROOT, "%,d", workload.changes()));
        row("Transactions", workload -> String.format(Locale.ROOT, "%,d", workload.transactions()));
        figures("The server's decoding alone", Result::decoding);
        figures("**Built-in**, less start-up", result -> result.builtIn().net());
        figures("**Spoor**, less start-up", result -> result.spoor().net());
        figures(
                "**Built-in / Spoor**",
                result -> result.builtIn().net() / result.spoor().net());
        details("Built-in", Result::builtIn);
        details("Spoor", Result::spoor);
        figures("Spoor: CPU of its JVM", result -> result.spoor().ownCpu());

        List<Result> runs = results.values().iterator().next();
        lines.add("");
        lines.add(
                runs.size() == 1
                        ? "One run."
                        : "Medians of " + runs.size() + " runs, with the lowest and the highest in brackets.");
        lines.add(setting.apply(runs.get(0).serverVersion()));
        lines.add("Java %s on %s %s; %d cores for the source, the target and Spoor together."
                .formatted(
                        System.getProperty("java.version"),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.getRuntime().availableProcessors()));
        lines.add("CPU seconds include start-up. Every target was found equal to its source.");
        return String.join("\n", lines);
    }

    static String settings(Map<String, String> settings) {
        return settings.entrySet().stream().map(Object::toString).sorted().collect(Collectors.joining(", "));
    }

    private void details(String name, Function<Result, Result.Side> side) {
        figures(name + ": raw", result -> side.apply(result).raw());
        figures(name + ": start-up", result -> side.apply(result).startUp());
        figures(name + ": CPU of the source", result -> side.apply(result).sourceCpu());
        figures(name + ": CPU of the target", result -> side.apply(result).targetCpu());
    }

    private void figures(String label, ToDoubleFunction<Result> figure) {
        row(
                label,
                workload -> summary(results.get(workload).stream()
                        .mapToDouble(figure)
                        .sorted()
                        .toArray()));
    }

    private void row(String label, Function<Workload, String> cell) {
        List<String> cells = results.keySet().stream().map(cell).toList();
        lines.add("| " + label + " | " + String.join(" | ", cells) + " |");
    }

    static String summary(double[] sorted) {
        if (Double.isNaN(sorted[0])) {
            return "n/a";
        }
        String median = String.format(Locale.ROOT, "%.2f", median(sorted));
        return sorted.length == 1
                ? median
                : String.format(Locale.ROOT, "%s (%.2f-%.2f)", median, sorted[0], sorted[sorted.length - 1]);
    }
}
