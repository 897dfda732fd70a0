package dev.spoor.admin;

import dev.spoor.change.Batch;
import dev.spoor.change.Change;
import dev.spoor.change.CopyReport;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What is known of each table's latest copy, for whoever has asked for it. */
public final class CopyReports {
    private final Map<String, Map<String, CopyReport>> byTable = new HashMap<>();
    private long rows;

    /** Gives what there is on a table, and forgets it. */
    public synchronized List<CopyReport> take(String tableId) {
        Map<String, CopyReport> reports = byTable.remove(tableId);
        return reports == null ? List.of() : List.copyOf(reports.values());
    }

    synchronized void add(CopyReport report) {
        byTable.computeIfAbsent(report.tableId(), any -> new TreeMap<>()).put(report.place(), report);
    }

    synchronized void delivered(Batch batch) {
        for (Transaction transaction : batch.transactions()) {
            if (transaction.kind() == Transaction.Kind.COPY) {
                count(transaction);
            }
        }
    }

    private void count(Transaction copy) {
        for (Change change : copy.changes()) {
            if (change instanceof RowChange) {
                rows++;
            } else if (change instanceof Change.RefreshBegin) {
                rows = 0;
            } else if (change instanceof Change.RefreshEnd) {
                Table table = change.table();
                add(new CopyReport(table.id(), "", "Copied " + table + ": " + Monitor.count(rows, "row") + ".", false));
            }
        }
    }
}
