package dev.spoor.source.mysql;

import dev.spoor.change.Bookmark;
import dev.spoor.change.TableMark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the sinks remember of each table. They differ where only some have had a change, or one is far behind. */
final class Notes {
    private final Server server;
    private final Map<String, List<Entry>> byId = new TreeMap<>();
    private final Map<String, String> distrusted;

    /** The sink's table has had the DDL up to the position. */
    private record Entry(
            TableMark mark, TableNote note, @Nullable BinlogPosition position) {
        boolean isBefore(Entry other) {
            return position != null && other.position != null && !position.covers(other.position);
        }
    }

    /** The distrusted tables, by id, are those whose rows the log has shown that it does not tell, and why. */
    Notes(Server server, Collection<Bookmark> bookmarks, Map<String, String> distrusted) {
        this.server = server;
        this.distrusted = distrusted;
        for (Bookmark bookmark : bookmarks) {
            BinlogPosition reached = bookmark.position() == null ? null : BinlogPosition.parse(bookmark.position());
            bookmark.tables().forEach((id, mark) -> {
                TableNote note = TableNote.parse(mark);
                BinlogPosition since = note.since();
                boolean passed = since == null || (reached != null && reached.covers(since));
                byId.computeIfAbsent(id, any -> new ArrayList<>()).add(new Entry(mark, note, passed ? reached : since));
            });
        }
    }

    /** One for each table, from the sink that is furthest behind with it. */
    List<Trace> traces() {
        List<Trace> traces = new ArrayList<>();
        byId.forEach((id, entries) -> {
            List<Entry> held = held(entries);
            Entry oldest = (held.isEmpty() ? entries : held)
                    .stream()
                            .reduce((one, other) -> other.isBefore(one) ? other : one)
                            .orElseThrow();
            Trace trace = new Trace(server, oldest.note, !held.isEmpty(), oldest.position);
            if (distrusted.containsKey(id)) {
                trace.doubt(distrusted.get(id));
            }
            traces.add(trace);
        });
        return traces;
    }

    /** Whether each sink that holds the table is either just before the trace's statements, or has the note after them. */
    boolean agreeWith(Trace trace, TableMark after) {
        return held(byId.getOrDefault(trace.before.id(), List.of())).stream()
                .allMatch(entry -> entry.mark.note().equals(after.note())
                        || (server.tableOf(entry.note.relation()).equals(trace.before)
                                && trace.statements.stream().allMatch(ddl -> ddl.isAfter(entry.position))));
    }

    private static List<Entry> held(List<Entry> entries) {
        return entries.stream().filter(entry -> entry.mark.current()).toList();
    }
}
