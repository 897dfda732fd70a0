package dev.spoor.sink.jdbc;

import dev.spoor.change.ByTable;
import dev.spoor.change.Column;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Writes a copy's rows over those that a table holds. A row may want a unique value that a stale row still has; it then
 * waits until all others are written, and the rows that did not come are gone.
 */
final class Upserts implements AutoCloseable {
    private static final int CHUNK = 500;

    /** Where rows cannot be lifted out, a chain of this many can each take the next one's value. */
    private static final int MOST_ROUNDS = 10;

    private final Applier applier;
    private final RowFinder finder;
    private final Function<Table, Mapping> mappings;
    private final boolean observed;
    private final ByTable<Table> widened = new ByTable<>(this::withOwnColumns);
    private Spool waiting = new Spool();

    Upserts(Applier applier, RowFinder finder, Function<Table, Mapping> mappings, boolean observed) {
        this.applier = applier;
        this.finder = finder;
        this.mappings = mappings;
        this.observed = observed;
    }

    /** The rows are inserts. */
    void write(List<RowChange> rows) throws SQLException {
        if (rows.size() <= CHUNK) {
            writeOrWait(rows);
        } else if (!fit(rows)) {
            for (int from = 0; from < rows.size(); from += CHUNK) {
                writeOrWait(rows.subList(from, Math.min(rows.size(), from + CHUNK)));
            }
        }
    }

    /** Writes the rows that wait. */
    void finish() throws SQLException {
        long before = Long.MAX_VALUE;
        for (int round = observed ? MOST_ROUNDS : 1; round > 0 && waiting.size() < before; round--) {
            before = waiting.size();
            try (Spool again = waiting) {
                waiting = new Spool();
                again.inChunks(observed ? 1 : CHUNK, this::writeOrWait);
            }
        }
        if (observed) {
            // A delete might set off a trigger or a cascade. This names the row that does not fit.
            waiting.inChunks(CHUNK, rows -> applier.apply(expecting(Expect.EITHER, rows), () -> false));
        } else {
            liftAndPutBack();
        }
    }

    @Override
    public void close() {
        waiting.close();
    }

    private void writeOrWait(List<RowChange> rows) throws SQLException {
        if (!fit(rows)) {
            rows.forEach(waiting::add);
        }
    }

    private boolean fit(List<RowChange> rows) throws SQLException {
        return rows.isEmpty() || applier.applyUnlessDuplicate(expecting(Expect.EITHER, rows));
    }

    /** Rows that trade values are in each other's way. They all go, and come back with the target's own columns. */
    private void liftAndPutBack() throws SQLException {
        try (Spool lifted = new Spool();
                Spool absent = new Spool()) {
            waiting.inChunks(CHUNK, rows -> {
                List<RowChange> deletes = new ArrayList<>();
                for (RowChange row : rows) {
                    List<RowChange> held = new ArrayList<>();
                    finder.findWhole(mappings.apply(widened.get(row.table())), row, held::add);
                    if (held.isEmpty()) {
                        absent.add(row);
                    } else {
                        lifted.add(over(held.get(0), row.row()));
                        deletes.add(RowChange.delete(
                                held.get(0).table(), held.get(0).row()));
                    }
                }
                applier.apply(expecting(Expect.EITHER, deletes), () -> false);
            });
            lifted.inChunks(CHUNK, rows -> applier.apply(rows, () -> false));
            absent.inChunks(CHUNK, rows -> applier.apply(expecting(Expect.EITHER, rows), () -> false));
        }
    }

    private static RowChange over(RowChange held, Row row) {
        Row.Builder both = new Row.Builder(held.row().size());
        for (int column = 0; column < held.row().size(); column++) {
            both.add(column < row.size() && !row.isAbsent(column) ? row : held.row(), column);
        }
        return RowChange.insert(held.table(), both.build());
    }

    private Table withOwnColumns(Table table) {
        List<Column> columns = new ArrayList<>(table.columns());
        mappings.apply(table).ownColumns().forEach(own -> columns.add(own.column()));
        return table.shaped(columns, table.key(), table.constraints());
    }

    private static List<RowChange> expecting(Expect expect, List<RowChange> rows) {
        return rows.stream().map(row -> row.expecting(expect)).toList();
    }
}
