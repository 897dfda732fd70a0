package dev.spoor.cli.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A query's result as text, and its picture as a table. */
record Rows(List<String> columns, List<List<String>> rows) {
    String asTable() {
        List<Integer> widths = IntStream.range(0, columns.size())
                .mapToObj(column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .reduce(width(columns.get(column)), Math::max))
                .toList();
        List<String> lines = new ArrayList<>();
        lines.add(line(columns, widths));
        lines.add(widths.stream().map("─"::repeat).collect(Collectors.joining("  ")));
        rows.forEach(row -> lines.add(line(row, widths)));
        if (rows.isEmpty()) {
            lines.add("(no rows)");
        }
        return String.join("\n", lines);
    }

    private String line(List<String> cells, List<Integer> widths) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> {
                    String padding = " ".repeat(widths.get(column) - width(cells.get(column)));
                    return isNumeric(column) ? padding + cells.get(column) : cells.get(column) + padding;
                })
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }

    private boolean isNumeric(int column) {
        return rows.stream().allMatch(row -> row.get(column).matches("[0-9.,]+"));
    }

    /** A Chinese character takes two cells of a terminal. */
    private static int width(String text) {
        return text.codePoints().map(c -> Character.isIdeographic(c) ? 2 : 1).sum();
    }
}
