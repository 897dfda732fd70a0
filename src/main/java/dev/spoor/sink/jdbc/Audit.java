package dev.spoor.sink.jdbc;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.Journal;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tables and rows of {@code mode=audit}. */
final class Audit {
    /** The target numbers the rows, since several subscriptions may add to one table. */
    static final String SEQUENCE = "audit_seq";

    private static final ColumnType TEXT = ColumnType.builtIn(LogicalType.TEXT, "text");
    static final List<Column> COLUMNS = List.of(
            new Column("audit_type", TEXT, false, null),
            new Column(
                    "audit_time",
                    ColumnType.builtIn(LogicalType.TIMESTAMP_WITH_ZONE, "timestamp with time zone"),
                    false,
                    null),
            new Column("audit_transaction", TEXT, true, null),
            new Column("audit_absent", TEXT, true, null));

    private @Nullable Instant time;
    private String timeText = "";

    static Table tableFor(Table table) {
        List<Column> columns = new ArrayList<>(COLUMNS);
        table.columns()
                .forEach(column -> columns.add(new Column(column.name(), column.type(), true, column.generatedAs())));
        return table.shaped(columns, List.of(), List.of());
    }

    /** Gives a row for each image that the change has. */
    void rowsOf(Transaction transaction, RowChange change, Consumer<Row> rows) {
        if (change.operation() == RowChange.Operation.UPDATE && change.before() != null) {
            rows.accept(row("UB", transaction, change.table(), change.before()));
        }
        rows.accept(row(new Journal(transaction, change, 0).entryType(), transaction, change.table(), change.row()));
    }

    Row cleared(Transaction transaction, Table table) {
        return row("CR", transaction, table, Row.of(new String[table.columns().size()]));
    }

    /** A value that the log left out is NULL, and its column is named, so that nobody takes it for one. */
    private Row row(String type, Transaction transaction, Table table, Row image) {
        if (!transaction.commitTime().equals(time)) {
            time = transaction.commitTime();
            timeText = time.truncatedTo(ChronoUnit.MICROS).toString();
        }
        StringJoiner absent = new StringJoiner(",");
        for (int column = 0; column < image.size(); column++) {
            if (image.isAbsent(column) && !table.columns().get(column).isGenerated()) {
                absent.add(table.columns().get(column).name());
            }
        }
        Row.Builder row = new Row.Builder(COLUMNS.size() + image.size())
                .add(type)
                .add(timeText)
                .add(transaction.id().isEmpty() ? null : transaction.id())
                .add(absent.length() == 0 ? null : absent.toString());
        for (int column = 0; column < image.size(); column++) {
            if (image.isAbsent(column)) {
                row.add(null);
            } else {
                row.add(image, column);
            }
        }
        return row.build();
    }
}
