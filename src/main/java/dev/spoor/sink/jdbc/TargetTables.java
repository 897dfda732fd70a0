package dev.spoor.sink.jdbc;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Finding;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.sink.jdbc.JdbcOptions.ExistingRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds, judges and creates the target's tables, and keeps the rows that are there already safe. */
final class TargetTables {
    private final JdbcOptions options;
    private final Target target;
    private final Bookmarks bookmarks;
    private final IdentityHashMap<Table, Mapping> byInstance = new IdentityHashMap<>();
    private final Map<Table, Mapping> byShape = new HashMap<>();
    private int admitted;

    TargetTables(JdbcOptions options, Target target, Bookmarks bookmarks) {
        this.options = options;
        this.target = target;
        this.bookmarks = bookmarks;
    }

    /** What keeps the target from taking these tables of the catalog. */
    List<Finding> check(Catalog catalog, List<Table> tables, Bookmark bookmark) throws SQLException {
        if (catalog.database().equals(target.database())) {
            for (Table table : tables) {
                if (schemaOf(table).equals(table.schema())) {
                    return List.of(finding(
                            "The target is the source database itself, so " + table + " would be written onto itself.",
                            "Mend the target's URL."));
                }
            }
        }
        List<Finding> findings = new ArrayList<>();
        Map<String, Table> taken = new HashMap<>();
        for (Table table : catalog.tables()) {
            Table rival = taken.put(target.quote(schemaOf(table), table.name()), table);
            if (rival != null) {
                findings.add(finding(
                        "Both " + rival.id() + " and " + table.id() + " would go to " + labelOf(table) + ".",
                        "Leave one out of the option tables, or have a filter give it another name."));
            }
        }
        for (Table table : tables) {
            findings.addAll(check(catalog, table, bookmark));
        }
        return findings.stream().distinct().toList();
    }

    private List<Finding> check(Catalog catalog, Table table, Bookmark bookmark) throws SQLException {
        TargetTable there = describe(table);
        String former = catalog.reshaped().get(table.id());
        boolean reshaped = former != null && bookmark.tables().containsKey(former);
        if (there == null && reshaped && !table.id().equals(former)) {
            return List.of(finding(
                    "The table " + former + " was renamed to " + table + " on the source, which is a change of shape.",
                    "Rename it on the target too, and empty it; Spoor then copies it again."));
        }
        if (there == null) {
            return bookmark.holds(table.id()) && wrote(table)
                    ? List.of(gone(table))
                    : target.checkCreating(schemaOf(table));
        }
        if (reshaped && !(Fit.isAlike(table, there) && target.checkTypes(table).isEmpty() && catalog.copies())) {
            return List.of(finding(
                    "The table " + table + " has changed its shape on the source: its columns, their types or its key.",
                    catalog.copies()
                            ? "Change " + there + " and its types alike, or drop it; Spoor then copies it again."
                            : "Change " + there
                                    + " alike, and run once with snapshot=initial, which copies it again."));
        }
        List<Finding> findings = new ArrayList<>(Fit.findings(options.place(), table, there));
        if (findings.isEmpty() && !bookmark.holds(table.id())) {
            Finding occupied = catalog.copies() ? checkRows(table, there, bookmark) : checkUncopied(table, bookmark);
            if (occupied != null) {
                findings.add(occupied);
            }
        }
        return findings;
    }

    /** Creates those of the tables that are missing, and records that this sink writes them all. */
    void admit(List<Table> tables) throws SQLException {
        for (Table table : tables) {
            if (describe(table) == null) {
                create(table);
            }
            mapping(table);
            // Each new table takes locks, and a transaction can hold only so many.
            target.sql().connection().commit();
        }
    }

    Mapping mapping(Table table) {
        Mapping mapping = byInstance.get(table);
        if (mapping == null) {
            mapping = byShape.computeIfAbsent(table, this::map);
            if (byInstance.size() > 4 * byShape.size()) {
                // A step that makes a new Table for each batch must not fill the heap.
                byInstance.clear();
            }
            byInstance.put(table, mapping);
        }
        return mapping;
    }

    /** Makes room for a copy, and returns whether rows remain that it must merge with. */
    boolean beginCopy(Mapping mapping, Bookmark bookmark) throws SQLException {
        TargetTable there = mapping.target();
        if (!target.hasRows(there)) {
            return false;
        }
        Finding occupied = checkRows(mapping.table(), there, bookmark);
        if (occupied != null) {
            throw SpoorException.stopped(occupied.toString());
        }
        if (marksInsteadOfDeleting(mapping.table(), bookmark)) {
            target.writes().markAll(mapping, mapping.deletedMarks());
            return true;
        }
        if (options.existingRows() == ExistingRows.MERGE) {
            return true;
        }
        target.deleteAll(there);
        return false;
    }

    /** Empties the table or, with marks, marks its rows as deleted. */
    void truncate(Mapping mapping, @Nullable Row marks) throws SQLException {
        Finding shared = checkUnshared(mapping.target(), "The source's truncate");
        if (shared != null) {
            throw SpoorException.stopped(shared.toString());
        }
        if (marks == null) {
            target.truncate(mapping);
        } else {
            target.writes().markAll(mapping, marks);
        }
    }

    /** What was created in a transaction that is rolled back must be looked for again. */
    void forget() {
        byInstance.clear();
        byShape.clear();
    }

    /** Counts what {@link #mapping} has written, which a plain rollback would undo. */
    int admitted() {
        return admitted;
    }

    private @Nullable Finding checkRows(Table table, TargetTable there, Bookmark bookmark) throws SQLException {
        if (!target.hasRows(there)) {
            return null;
        }
        ExistingRows existing = options.existingRows();
        if (!isCopiedAgain(table, bookmark)) {
            if (existing == ExistingRows.REFUSE) {
                return finding(
                        "The table " + there + " holds rows that this subscription did not write.",
                        "Empty it, or set existingRows=replace to delete them, or existingRows=merge to keep them.");
            }
            return existing == ExistingRows.MERGE ? null : checkUnshared(there, "A copy");
        }
        boolean keepsRows = existing == ExistingRows.MERGE
                || (existing == ExistingRows.REFUSE
                        && (table.handling().keepsRows() || !new Mapping(table, there).allowsReinsert()));
        if (keepsRows && !marksInsteadOfDeleting(table, bookmark)) {
            return finding(
                    "The table " + there + " needs a new copy, which would delete what it may hold beside the source's"
                            + " rows: through existingRows=merge, a filter, or columns of its own.",
                    "Save what you need, and then empty the table or run once with existingRows=replace.");
        }
        return checkUnshared(there, "A copy");
    }

    private boolean isCopiedAgain(Table table, Bookmark bookmark) throws SQLException {
        return bookmark.tables().containsKey(table.id()) && wrote(table);
    }

    private boolean marksInsteadOfDeleting(Table table, Bookmark bookmark) throws SQLException {
        return options.existingRows() == ExistingRows.REFUSE
                && table.columns().stream()
                        .anyMatch(
                                column -> column.mark() != null && column.mark().deleted() != null)
                && isCopiedAgain(table, bookmark);
    }

    private boolean wrote(Table table) throws SQLException {
        return bookmarks.isWriterOf(target.quote(schemaOf(table), table.name()));
    }

    private @Nullable Finding checkUncopied(Table table, Bookmark bookmark) {
        return !bookmark.tables().containsKey(table.id())
                ? null
                : finding(
                        "The table " + labelOf(table) + " has missed changes and needs a new copy, but snapshot=never.",
                        "Run once with snapshot=initial.");
    }

    private @Nullable Finding checkUnshared(TargetTable there, String what) throws SQLException {
        List<String> others = bookmarks.exist() ? bookmarks.otherWriters(there) : List.of();
        return others.isEmpty()
                ? null
                : finding(
                        what + " would empty " + there + ", which the subscription " + String.join(" and ", others)
                                + " writes too.",
                        "Give each subscription a table of its own, or drop the other subscription.");
    }

    /** A table that a filter first names in the stream is created here, in the open transaction. */
    private Mapping map(Table table) {
        try {
            boolean known = wrote(table);
            TargetTable there = describe(table);
            if (there == null && !known) {
                create(table);
                there = describe(table);
            }
            if (there == null) {
                throw SpoorException.stopped(gone(table).toString());
            }
            Finding.requireNone(SpoorException.Kind.STOPPED, Fit.findings(options.place(), table, there));
            if (!known) {
                bookmarks.recordWriter(there);
                admitted++;
            }
            return new Mapping(table, there);
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    private void create(Table table) throws SQLException {
        try {
            target.lockForCreating();
            target.create(schemaOf(table), table);
        } catch (SQLException failure) {
            if (SqlFailures.passes(failure)) {
                throw failure;
            }
            throw SpoorException.misconfigured(options.place() + ": cannot create " + labelOf(table) + ": "
                    + SqlFailures.messageOf(failure) + " Create what it needs, or the table itself, by hand.");
        }
    }

    private Finding gone(Table table) {
        return finding(
                "The table " + labelOf(table) + " was copied, but is gone.",
                "Put it back; or, for a new copy, run once with it left out of the option tables, and then with it again.");
    }

    private @Nullable TargetTable describe(Table table) throws SQLException {
        return target.describe(schemaOf(table), table.name());
    }

    private String schemaOf(Table table) {
        return table.inDefaultSchema() ? target.defaultSchema() : table.schema();
    }

    private String labelOf(Table table) {
        return schemaOf(table) + "." + table.name();
    }

    private Finding finding(String problem, String fix) {
        return new Finding(options.place(), problem, fix);
    }
}
