package dev.spoor.source.dstime;

import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.source.View;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A marker store's tables, in a session that has no lease and takes no marker. */
final class DstimeView implements View {
    private final DstimeOptions options;
    private final MarkerStore store;
    private final List<Table> tables;

    DstimeView(DstimeOptions options, MarkerStore store) throws SQLException {
        this.options = options;
        this.store = store;
        this.tables = store.survey().tables().stream().map(MarkedTable::table).toList();
    }

    @Override
    public List<Table> tables() {
        return tables;
    }

    @Override
    public void read(Table table, Consumer<Row> rows) {
        try {
            store.read(table, rows);
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    /** Kept markers have been read up to the watermark. Consumed ones go only once every sink has their rows. */
    @Override
    public Predicate<Position> now(Table table) {
        try {
            if (options.keepsMarkers()) {
                long due = store.kept().now() + store.kept().bucketSeconds(table);
                return position -> ((DstimePosition) position).watermark() >= due;
            }
            MarkerStore.Backlog backlog = store.consumable().backlog(table);
            return position -> isGone(backlog);
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private boolean isGone(MarkerStore.Backlog backlog) {
        try {
            return backlog.isGone();
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }
}
