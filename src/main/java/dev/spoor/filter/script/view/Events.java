package dev.spoor.filter.script.view;

import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Makes the events that a script is called with. */
final class Events {
    /** The metadata option that tells a script what it is shown: log, copy or shape. */
    private static final String KIND = "spoor.kind";

    private Events() {}

    static ReplDBMSEvent of(Transaction transaction, long seqno) {
        List<Change> changes = transaction.changes();
        DBMSEvent event = new DBMSEvent(
                dataOf(changes, transaction.commitTime()),
                transaction.position(),
                transaction.commitTime(),
                transaction.last());
        event.addMetadataOption(KIND, transaction.kind() == Transaction.Kind.COPY ? "copy" : "log");
        return new ReplDBMSEvent(
                event, seqno, transaction.fragment(), changes.get(0).table().schema());
    }

    /** An event that stands for no transaction: it only shows a table. */
    static ReplDBMSEvent showing(OneRowChange withoutRows) {
        RowChangeData rows = new RowChangeData();
        rows.appendOneRowChange(withoutRows);
        DBMSEvent event = new DBMSEvent(new ArrayList<>(List.of(rows)), "", Instant.now(), true);
        event.addMetadataOption(KIND, "shape");
        return new ReplDBMSEvent(event, -1, 0, withoutRows.getSchemaName());
    }

    private static List<DBMSData> dataOf(List<Change> changes, Instant commitTime) {
        List<DBMSData> data = new ArrayList<>();
        RowChangeData rows = null;
        int end;
        for (int start = 0; start < changes.size(); start = end) {
            Change change = changes.get(start);
            end = start + 1;
            if (change instanceof RowChange first) {
                while (end < changes.size()
                        && changes.get(end) instanceof RowChange next
                        && Layout.alike(first, next)) {
                    end++;
                }
                if (rows == null) {
                    rows = new RowChangeData();
                    data.add(rows);
                }
                rows.appendOneRowChange(new OneRowChange(
                        first.table(), actionOf(first), changes.subList(start, end), Layout.of(first)));
            } else if (change instanceof Change.Truncate
                    || change instanceof Change.MarkAll
                    || change instanceof Cascade
                    || change instanceof SchemaChange) {
                data.add(new StatementData(change, commitTime.getEpochSecond()));
                rows = null;
            }
        }
        return data;
    }

    static ActionType actionOf(RowChange change) {
        return switch (change.operation()) {
            case INSERT -> ActionType.INSERT;
            case UPDATE -> ActionType.UPDATE;
            case DELETE -> ActionType.DELETE;
        };
    }
}
