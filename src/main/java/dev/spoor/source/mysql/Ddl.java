package dev.spoor.source.mysql;

import dev.spoor.source.mysql.binlog.Query;
import dev.spoor.source.mysql.statement.Edit;
import dev.spoor.source.mysql.statement.Edits;
import dev.spoor.source.mysql.statement.Name;
import dev.spoor.source.mysql.statement.Spelling;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement in the log that may change the names, the columns or the rows of tables.
 *
 * @param position just after it
 * @param strict whether it would have failed rather than put another value in place of a NULL
 * @param doubtful whether a name in it may stand for a temporary table
 */
record Ddl(Server server, BinlogPosition position, List<Edit> edits, String text, boolean strict, boolean doubtful) {
    /** STRICT_TRANS_TABLES and STRICT_ALL_TABLES. */
    private static final long STRICT = 3 << 21;

    /** Null if the group is none. */
    static @Nullable Ddl in(Group group, BinlogPosition after, Server server, Spellings spellings) throws SQLException {
        Query query = group.firstStatement;
        if (query == null) {
            return null;
        }
        Spelling spelling = spellings.of(query);
        List<Edit> edits = Edits.of(query.text(), query.database(), spelling);
        // A statement on several tables is not the text of any one's change.
        boolean single = edits.stream().map(Edit::table).distinct().count() == 1;
        return edits.isEmpty()
                ? null
                : new Ddl(
                        server,
                        after,
                        edits,
                        single ? spelling.decoder().apply(query.text()).strip() : "",
                        (query.sqlMode() & STRICT) != 0,
                        query.usesTemporaryTable());
    }

    boolean isAfter(@Nullable BinlogPosition other) {
        return other == null || !other.covers(position);
    }

    boolean names(Name table) {
        return edits.stream()
                .flatMap(edit -> edit instanceof Edit.Rename rename
                        ? Stream.of(rename.table(), rename.to())
                        : Stream.of(edit.table()))
                .anyMatch(name -> isThe(name, table));
    }

    /** Whether one of its names stands for the table. */
    boolean isThe(Name given, Name known) {
        return server.folded(given)
                .equals(server.folded(given.name().isEmpty() ? new Name(known.database(), "") : known));
    }
}
