package dev.spoor.sink.jdbc;

import dev.spoor.change.Column;
import dev.spoor.change.Finding;
import dev.spoor.change.Table;
import dev.spoor.sink.jdbc.TargetTable.TargetColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Whether a target table can take a source table's rows. Columns are matched by name. */
final class Fit {
    private Fit() {}

    static List<Finding> findings(String place, Table table, TargetTable target) {
        List<Finding> findings = new ArrayList<>(target.findings());
        for (Column column : table.columns()) {
            TargetColumn there = target.column(column.name());
            String named = "The column " + column.name() + " of " + target;
            if (there == null && !column.isGenerated()) {
                findings.add(new Finding(
                        place,
                        named + " is missing, but the source has it.",
                        "Add it, as " + column.type().declaration() + "."));
            } else if (there != null
                    && !Objects.equals(column.generatedAs(), there.column().generatedAs())) {
                findings.add(new Finding(
                        place,
                        named + " is " + generation(there.column()) + ", but on the source it is " + generation(column)
                                + ", and the log leaves generated values out.",
                        "Define it as on the source."));
            }
        }
        for (TargetColumn there : target.columns()) {
            if (there.required() && !hasColumn(table, there.name())) {
                findings.add(new Finding(
                        place,
                        "The column " + there.name() + " of " + target
                                + " is NOT NULL, but the source has no value for it.",
                        "Give it a default, or allow NULL."));
            }
        }
        return findings;
    }

    /** After a change of shape the bar is higher, so that a person has seen the change before rows are replaced. */
    static boolean isAlike(Table table, TargetTable target) {
        return target.columns().size() == table.columns().size()
                && table.columns().stream().allMatch(column -> {
                    TargetColumn there = target.column(column.name());
                    return there != null
                            && there.column()
                                    .type()
                                    .structure()
                                    .equals(column.type().structure());
                })
                && (table.key().isEmpty()
                        ? target.uniqueKeys().isEmpty()
                        : target.uniqueKeys().contains(table.keyNames()));
    }

    private static boolean hasColumn(Table table, String name) {
        return table.columns().stream().anyMatch(column -> column.name().equals(name));
    }

    private static String generation(Column column) {
        return column.isGenerated() ? "generated as " + column.generatedAs() : "not generated";
    }
}
