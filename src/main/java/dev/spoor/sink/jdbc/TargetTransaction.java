package dev.spoor.sink.jdbc;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The open transaction on the target, which holds any number of the source's, or the start of one. */
final class TargetTransaction {
    /** Conflicts are reported once they are committed, or once this many wait. */
    private static final int MOST_CONFLICTS_HELD = 10_000;

    /** Until a commit, each update of a row walks all its earlier versions, so a hot row would take quadratic time. */
    private static final int CHANGES_PER_ORDERED_COMMIT = 2000;

    private final Target target;
    private final TargetTables tables;
    private final Applier applier;
    private final Consumer<List<String>> conflictLog;
    private final Set<Mapping> touched = new HashSet<>();
    private List<String> conflicts = new ArrayList<>();

    /** Whether the copy under way goes into a table that keeps its rows. */
    private boolean merging;

    /** Whether the last commit's changes went in source order, as the next ones then probably will; true until known. */
    private boolean ordered = true;

    TargetTransaction(JdbcOptions options, Target target, TargetTables tables, Consumer<List<String>> conflictLog) {
        this.target = target;
        this.tables = tables;
        this.conflictLog = conflictLog;
        this.applier = new Applier(target, this::touch, new SingleChanges(options, target.writes(), this::settled));
    }

    void write(List<Transaction> transactions, Bookmark bookmark) throws SQLException {
        List<RowChange> rows = new ArrayList<>();
        try {
            for (Transaction transaction : transactions) {
                for (Change change : transaction.changes()) {
                    if (change instanceof RowChange row) {
                        rows.add(merging ? row.expecting(RowChange.Expect.EITHER) : row);
                        continue;
                    }
                    apply(rows);
                    rows = new ArrayList<>();
                    try {
                        applyToTable(change, bookmark);
                    } catch (SpoorException refused) {
                        throw refused.isFinal() ? refused.at(transaction.position()) : refused;
                    }
                }
            }
            apply(rows);
        } catch (SingleChanges.Refusal refusal) {
            throw blame(refusal, transactions);
        }
    }

    int changesPerCommit() {
        return ordered ? CHANGES_PER_ORDERED_COMMIT : Integer.MAX_VALUE;
    }

    void commit() throws SQLException {
        // A column that was narrowed since it was described may have rounded values without a word.
        if (!touched.isEmpty()
                && !target.areUnchanged(touched.stream().map(Mapping::target).toList())) {
            throw SpoorException.outdated("A table on the target has changed.");
        }
        target.sql().connection().commit();
        if (!touched.isEmpty()) {
            ordered = touched.stream().anyMatch(mapping -> !mapping.allowsSets());
        }
        touched.clear();
        reportConflicts();
    }

    void rollback() throws SQLException {
        target.sql().connection().rollback();
        touched.clear();
        tables.forget();
        conflicts.clear();
        merging = false;
    }

    private void apply(List<RowChange> rows) throws SQLException {
        boolean first = touched.isEmpty();
        int admitted = tables.admitted();
        applier.apply(rows, () -> first && tables.admitted() == admitted);
    }

    private void applyToTable(Change change, Bookmark bookmark) throws SQLException {
        Mapping mapping = touch(change.table());
        if (change instanceof Change.Truncate) {
            tables.truncate(mapping, null);
        } else if (change instanceof Change.MarkAll all) {
            tables.truncate(mapping, all.marks());
        } else {
            merging = change instanceof Change.RefreshBegin && tables.beginCopy(mapping, bookmark);
        }
    }

    private Mapping touch(Table table) {
        Mapping mapping = tables.mapping(table);
        touched.add(mapping);
        return mapping;
    }

    @SuppressWarnings("ReferenceEquality") // A merged row is in a new change, but is the same Row.
    private static SpoorException blame(SingleChanges.Refusal refusal, List<Transaction> transactions) {
        for (Transaction transaction : transactions) {
            for (Change change : transaction.changes()) {
                if (change instanceof RowChange row && row.row() == refusal.change.row()) {
                    return refusal.reason.at(transaction.position());
                }
            }
        }
        return refusal.reason;
    }

    private void settled(String conflict) {
        conflicts.add(conflict);
        if (conflicts.size() >= MOST_CONFLICTS_HELD) {
            reportConflicts();
        }
    }

    private void reportConflicts() {
        if (!conflicts.isEmpty()) {
            conflictLog.accept(conflicts);
            conflicts = new ArrayList<>();
        }
    }
}
