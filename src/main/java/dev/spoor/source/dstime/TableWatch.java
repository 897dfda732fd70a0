package dev.spoor.source.dstime;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.SchemaChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.source.Feed;
import java.sql.SQLException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Looks for what markers do not tell. It only ends the attempt: the evidence stays, so the next one, or the next
 * process, finds it against the bookmarks.
 */
final class TableWatch {
    private final DstimeOptions options;
    private final MarkerStore store;
    private final Feed feed;
    private final Clock clock;
    private final Map<String, CopyNote> notes;
    private Map<String, MarkedTable> tables;

    TableWatch(DstimeOptions options, MarkerStore store, Feed feed, Clock clock, Resumption resumed) {
        this.options = options;
        this.store = store;
        this.feed = feed;
        this.clock = clock;
        this.notes = new HashMap<>(resumed.held());
        this.tables = byId(resumed.survey());
    }

    void look() throws SQLException {
        MarkerStore.Survey survey = store.survey();
        Map<String, MarkedTable> now = byId(survey);
        if (!survey.findings().isEmpty() || !now.keySet().equals(tables.keySet())) {
            throw SpoorException.outdated("The source's tables have changed.");
        }
        now.forEach(this::compare);
        tables = now;
    }

    MarkedTable seen(Table table) {
        return requireNonNull(tables.get(table.id()));
    }

    /** The canary is that of before the copy, so that a loss during it shows. */
    TableMark copied(Table table) {
        CopyNote note = CopyNote.of(seen(table), clock.instant());
        notes.putIfAbsent(table.id(), note);
        return note.mark();
    }

    private void compare(String id, MarkedTable table) {
        CopyNote note = notes.get(id);
        boolean stands = note == null ? table.table().equals(seen(table.table()).table()) : stands(note, table);
        if (!stands) {
            throw SpoorException.outdated("Markers alone no longer serve for " + table.table() + ".");
        }
        if (note != null && !note.canary().equals(table.canary())) {
            CopyNote renewed = CopyNote.of(table, note.copiedAt());
            notes.put(id, renewed);
            feed.mark(id, renewed.mark());
        }
    }

    private boolean stands(CopyNote note, MarkedTable table) {
        SchemaChange change = note.changeTo(table, store);
        return !change.needsCopy() && change.isEmpty() && !note.isDueToBeReconciled(options, clock.instant());
    }

    private static Map<String, MarkedTable> byId(MarkerStore.Survey survey) {
        return survey.tables().stream()
                .collect(Collectors.toMap(table -> table.table().id(), Function.identity()));
    }
}
