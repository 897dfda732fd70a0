package dev.spoor.verify;

import dev.spoor.testing.Replication;
import java.util.ArrayList;
import java.util.List;

/** Verifies a test's route, and shows the report in a form that is easy to expect. */
final class Reports {
    private Reports() {}

    static Report verify(Replication replication, String... tables) {
        return replication.operate(operations -> operations.verify(null, VerifyOptions.DEFAULT.of(tables)));
    }

    static Report repair(Replication replication) {
        return repair(replication, VerifyOptions.DEFAULT);
    }

    static Report repair(Replication replication, VerifyOptions options) {
        return replication.operate(operations -> operations.repair(null, options));
    }

    /** A line for each fault and each listed key, as in {@code t DIFFERING [7] [name]}. */
    static List<String> differences(Report report) {
        List<String> lines = new ArrayList<>();
        for (Verdict table : report.tables()) {
            table.faults().forEach(fault -> lines.add(nameOf(table) + ": " + fault));
            table.examples()
                    .forEach(example -> lines.add(nameOf(table) + " " + example.kind() + " "
                            + example.key().values() + (example.rows() > 1 ? " x" + example.rows() : "")
                            + (example.columns().isEmpty() ? "" : " " + example.columns())));
        }
        return lines;
    }

    /** A line for each table, as in {@code t EQUAL}. */
    static List<String> states(Report report) {
        return report.tables().stream()
                .map(table -> nameOf(table) + " " + table.state())
                .toList();
    }

    static String notes(Report report, String table) {
        return String.join(
                "\n",
                report.tables().stream()
                        .filter(each -> nameOf(each).equals(table))
                        .flatMap(each -> each.notes().stream())
                        .toList());
    }

    private static String nameOf(Verdict table) {
        return table.table().substring(table.table().indexOf('.') + 1);
    }
}
