package dev.spoor.testing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compares the user tables of two databases by the exact text of their rows. Duplicates count, and order does not. */
final class Comparison {
    private Comparison() {}

    /** The columns are the source's, by name: the target may have more, and in another order. */
    static List<String> of(Contents source, Contents target) {
        List<String> sourceTables = source.tables();
        List<String> targetTables = target.tables();
        List<String> differences = new ArrayList<>();
        for (String table : sourceTables) {
            differences.addAll(
                    targetTables.contains(table)
                            ? compare(table, source, target)
                            : List.of(table + " is only on the source"));
        }
        for (String table : targetTables) {
            if (!sourceTables.contains(table)) {
                differences.add(table + " is only on the target");
            }
        }
        return differences;
    }

    private static List<String> compare(String table, Contents source, Contents target) {
        List<String> columns = source.columnsOf(table);
        List<String> missing = without(columns, target.columnsOf(table));
        if (!missing.isEmpty()) {
            return List.of(table + " lacks the columns " + missing + " on the target");
        }
        if (source.digest(table, columns).equals(target.digest(table, columns))) {
            return List.of();
        }
        List<String> ourRows = source.counted(table, columns);
        List<String> theirRows = target.counted(table, columns);
        return List.of("%s%s has on the source only %s, and on the target only %s"
                .formatted(table, columns, sample(without(ourRows, theirRows)), sample(without(theirRows, ourRows))));
    }

    private static List<String> without(List<String> all, List<String> others) {
        Set<String> excluded = new HashSet<>(others);
        return all.stream().filter(each -> !excluded.contains(each)).toList();
    }

    private static String sample(List<String> rows) {
        return rows.size() <= 3 ? rows.toString() : rows.subList(0, 3) + " and " + (rows.size() - 3) + " more";
    }
}
