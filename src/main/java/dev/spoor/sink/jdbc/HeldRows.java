package dev.spoor.sink.jdbc;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Finding;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.sink.jdbc.JdbcOptions.ExistingRows;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that a target's table holds already safe from copies and truncates. */
final class HeldRows {
    /** What a copy does with the rows that it finds. */
    enum Fate {
        /** There are none. */
        NONE,
        DELETED,
        /** They stay, marked as deleted unless the copy has them. */
        MARKED,
        /** They stay as history, and an audit row says that they are over. */
        SUPERSEDED,
        MERGED
    }

    private final JdbcOptions options;
    private final Target target;
    private final Bookmarks bookmarks;

    HeldRows(JdbcOptions options, Target target, Bookmarks bookmarks) {
        this.options = options;
        this.target = target;
        this.bookmarks = bookmarks;
    }

    /** What keeps a copy from going into the table. */
    @Nullable
    Finding check(Mapping mapping, Bookmark bookmark) throws SQLException {
        return target.hasRows(mapping.target(), options.origin()) ? checkOccupied(mapping, bookmark) : null;
    }

    Fate fateOf(Mapping mapping, Bookmark bookmark) throws SQLException {
        if (!target.hasRows(mapping.target(), options.origin())) {
            return Fate.NONE;
        }
        refuse(checkOccupied(mapping, bookmark));
        if (isHistory(mapping, bookmark)) {
            return Fate.SUPERSEDED;
        }
        if (marksInsteadOfDeleting(mapping, bookmark)) {
            return Fate.MARKED;
        }
        return options.existingRows() == ExistingRows.MERGE ? Fate.MERGED : Fate.DELETED;
    }

    /** Empties the table or, with marks, marks its rows as deleted. */
    void truncate(Mapping mapping, @Nullable Row marks) throws SQLException {
        refuse(checkUnshared(mapping.target(), "The source's truncate"));
        if (marks != null) {
            target.writes().markAll(mapping, marks, options.origin());
        } else if (options.origin() != null) {
            target.deleteAll(mapping.target(), options.origin());
        } else {
            target.truncate(mapping);
        }
    }

    private @Nullable Finding checkOccupied(Mapping mapping, Bookmark bookmark) throws SQLException {
        TargetTable there = mapping.target();
        ExistingRows existing = options.existingRows();
        if (isHistory(mapping, bookmark)) {
            return null;
        }
        if (!isCopiedAgain(mapping, bookmark)) {
            if (existing == ExistingRows.REFUSE) {
                return new Finding(
                        options.place(),
                        "The table " + there + " holds rows"
                                + (options.origin() == null ? "" : " of the origin " + options.origin())
                                + " that this subscription did not write.",
                        (options.origin() == null ? "Empty it" : "Give it an origin of its own")
                                + ", or set existingRows=replace to delete them, or existingRows=merge to keep them.");
            }
            return existing == ExistingRows.MERGE ? null : checkUnshared(there, "A copy");
        }
        boolean keepsRows = existing == ExistingRows.MERGE
                || (existing == ExistingRows.REFUSE
                        && (mapping.table().handling().keepsRows() || !mapping.allowsReinsert()));
        if (keepsRows && !marksInsteadOfDeleting(mapping, bookmark)) {
            return new Finding(
                    options.place(),
                    "The table " + there + " needs a new copy, which would delete what it may hold beside the source's"
                            + " rows: through existingRows=merge, a filter, an exit, or columns of its own.",
                    "Save what you need, and then empty the table or run once with existingRows=replace."
                            + (mapping.table().source().oldValues() == Table.OldValues.NONE
                                    ? " With markers=keep, also set reconcileEvery=0."
                                    : ""));
        }
        return checkUnshared(there, "A copy");
    }

    private boolean isCopiedAgain(Mapping mapping, Bookmark bookmark) throws SQLException {
        return bookmark.tables().containsKey(mapping.table().id())
                && bookmarks.isWriterOf(mapping.target().quoted());
    }

    private boolean isHistory(Mapping mapping, Bookmark bookmark) throws SQLException {
        return options.mode() == JdbcOptions.Mode.AUDIT && isCopiedAgain(mapping, bookmark);
    }

    private boolean marksInsteadOfDeleting(Mapping mapping, Bookmark bookmark) throws SQLException {
        return options.existingRows() == ExistingRows.REFUSE
                && mapping.present(mapping.deletedMarks()).length > 0
                && isCopiedAgain(mapping, bookmark);
    }

    private @Nullable Finding checkUnshared(TargetTable there, String what) throws SQLException {
        List<String> others = bookmarks.exist() ? bookmarks.otherWriters(there) : List.of();
        return others.isEmpty()
                ? null
                : new Finding(
                        options.place(),
                        what + " would empty " + there + ", which the subscription " + String.join(" and ", others)
                                + " writes too.",
                        "Give each subscription a table or an origin of its own, or drop the other subscription.");
    }

    private static void refuse(@Nullable Finding finding) {
        if (finding != null) {
            throw SpoorException.stopped(finding.toString());
        }
    }
}
