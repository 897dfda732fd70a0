package dev.spoor.source.mysql;

import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.source.Feed;
import dev.spoor.source.Fragments;
import dev.spoor.source.Log;
import dev.spoor.source.mysql.binlog.Event;
import dev.spoor.source.mysql.binlog.Query;
import dev.spoor.source.mysql.row.Charsets;
import dev.spoor.source.mysql.row.RowLayout;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.function.Consumer;

/** Turns the events of a transaction that has ended into changes. */
final class Replay {
    private final Access access;
    private final Carried carried;
    private final Statements statements;
    private final Cascades cascades;
    private final Charsets charsets;
    private final Feed feed;

    Replay(Access access, Carried carried, Charsets charsets, Feed feed) {
        this.access = access;
        this.carried = carried;
        this.statements = new Statements(access, carried, feed);
        this.cascades = new Cascades(access, carried);
        this.charsets = charsets;
        this.feed = feed;
    }

    void carry(SourceTable table) {
        carried.add(table);
        statements.forget();
        cascades.forget();
    }

    /** Of work that was rolled back, only what went into tables that cannot roll back remains. */
    void play(Group group, boolean rolledBack, Fragments out) throws SQLException {
        if (!group.unknownTables.isEmpty()) {
            carried.confirmCatalog(group.start, group.unknownTables);
        }
        BitSet undone = Savepoints.undoneIn(group);
        Consumer<Change> changes = change -> {
            if (out.add(change)) {
                feed.awaitRoom();
            }
        };
        int[] index = {0};
        group.spool.forEach(entry -> {
            boolean taken = rolledBack || undone.get(index[0]);
            index[0]++;
            try {
                play(group, entry, taken, changes);
            } catch (SQLException failure) {
                throw access.options().database().explain(failure);
            }
        });
    }

    private void play(Group group, Spool.Entry entry, boolean takenBack, Consumer<Change> changes) throws SQLException {
        Mapped mapped = entry.table();
        if (mapped == null) {
            Query query = Query.of(entry.event());
            if (!Savepoints.isAbout(query)) {
                statements.judge(query, group).forEach(table -> changes.accept(new Change.Truncate(table.table())));
            }
            return;
        }
        SourceTable table = mapped.table();
        if (table == null || (takenBack && table.relation().transactional())) {
            return;
        }
        Event event = entry.event();
        boolean wanted = carried.has(table);
        boolean cascading = cascades.follow(table, event);
        if (wanted || cascading) {
            RowLayout layout;
            try {
                layout = mapped.layout(table, charsets);
            } catch (SpoorException difference) {
                throw carried.misfit(table, group.start, difference);
            }
            rows(event, table, layout, change -> {
                if (wanted) {
                    changes.accept(change);
                }
                if (cascading) {
                    cascades.addFor(table, change, changes);
                }
            });
        }
    }

    private void rows(Event event, SourceTable table, RowLayout layout, Consumer<RowChange> changes) {
        RowChange.Operation operation = switch (event.type()) {
            case INSERTS -> RowChange.Operation.INSERT;
            case UPDATES -> RowChange.Operation.UPDATE;
            case DELETES -> RowChange.Operation.DELETE;
            default ->
                throw SpoorException.stopped(access.place() + ": the binlog has only parts of the JSON values of "
                        + table + ". Have every session run with binlog_row_value_options=''. " + Log.COPY_ALL);
        };
        layout.changes(operation, event.rows(), event.isVersion2(), changes);
    }
}
