package dev.spoor.cli;

import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.OneLine;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.trail.NamedTrail;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.Entry;
import dev.spoor.trail.store.KnownReader;
import dev.spoor.trail.store.LocalTrail;
import dev.spoor.trail.store.Summary;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code spoor trail} prints. An instance makes the lines of one listing. */
final class TrailText {
    private final boolean rows;
    private final Consumer<String> lines;
    private final Map<String, Long> counts = new LinkedHashMap<>();

    TrailText(boolean rows, Consumer<String> lines) {
        this.rows = rows;
        this.lines = line -> lines.accept(OneLine.of(line));
    }

    static String info(NamedTrail trail) {
        Summary summary = trail.summary();
        Contents contents = trail.contents(summary);
        List<String> lines = new ArrayList<>();
        lines.add("Trail     " + trail.trail());
        lines.add("Id        " + summary.id());
        lines.add("Entries   " + summary.first() + " to " + summary.last());
        lines.add("Segments  " + summary.segments() + ", with " + sizeOf(summary.bytes()));
        contents.catalog()
                .tables()
                .forEach(table -> lines.add(
                        "Table     " + table + ": " + copyOf(contents.copies().get(table.id()), summary)));
        summary.readers()
                .forEach(reader -> lines.add("Reader    " + nameOf(reader) + ": at " + reader.number() + ", "
                        + (summary.last() - reader.number()) + " behind, as of "
                        + reader.seen().truncatedTo(ChronoUnit.SECONDS)));
        if (summary.readers().isEmpty()) {
            lines.add("Readers   none known");
        }
        return lines.stream().map(OneLine::of).collect(Collectors.joining("\n"));
    }

    static String purged(LocalTrail.Purged purged, Summary after) {
        KnownReader reader = purged.heldBy();
        return "Removed " + purged.segments() + (purged.segments() == 1 ? " segment" : " segments") + ", with "
                + sizeOf(purged.bytes()) + ". The trail starts at " + after.first() + "."
                + (reader == null
                        ? ""
                        : " The reader " + nameOf(reader) + " still needs it from " + reader.number() + " on.");
    }

    static String nameOf(KnownReader reader) {
        return OneLine.of(reader.name()) + " (" + reader.id() + ")";
    }

    /** A transaction's own line comes after its rows, as its commit does. */
    void add(Entry entry) {
        if (entry instanceof Contents contents) {
            contents.history().at(entry.number()).forEach(change -> line(entry, contents.time(), textOf(change)));
            Set<String> pending = contents.pending();
            line(
                    entry,
                    contents.time(),
                    "tables  " + contents.tableIds().size() + " carried"
                            + (pending.isEmpty() ? "" : "; awaiting a copy: " + contents.namesOf(pending)));
            return;
        }
        Entry.Part part = (Entry.Part) entry;
        for (Change change : part.changes()) {
            String what = verbOf(change) + " " + change.table();
            counts.merge(what, 1L, Long::sum);
            if (rows) {
                lines.accept(entry.number() + "    " + what + valuesOf(change));
            }
        }
        if (part.last()) {
            line(
                    entry,
                    part.commitTime(),
                    (part.copy() ? "copy" : ("commit " + part.id()).strip()) + "  "
                            + counts.entrySet().stream()
                                    .filter(each -> !each.getKey().startsWith("end "))
                                    .map(each -> each.getKey() + " " + each.getValue())
                                    .collect(Collectors.joining(", ")));
            counts.clear();
        }
    }

    private void line(Entry entry, Instant time, String text) {
        lines.accept(entry.number() + "  " + EventsCommand.TIME.format(time) + "  " + text);
    }

    private static String textOf(SchemaChange change) {
        if (change.fate() == SchemaChange.Fate.ASIDE) {
            return "move  rows of " + change.before() + " are now in " + change.table();
        }
        String statement = change.statement();
        return "alter  " + (statement.isEmpty() ? "the columns or the key of " + change.table() : statement)
                + switch (change.fate()) {
                    case DROPPED -> "  (dropped by a step)";
                    case REWRITTEN -> "  (rewritten by a step)";
                    default -> "";
                };
    }

    private static String verbOf(Change change) {
        if (change instanceof RowChange row) {
            return row.operation().name().toLowerCase(Locale.ROOT);
        }
        if (change instanceof Cascade) {
            return "cascade";
        }
        return change instanceof Change.RefreshBegin
                ? "refresh"
                : change instanceof Change.RefreshEnd ? "end of refresh" : "truncate";
    }

    private static String valuesOf(Change change) {
        return change instanceof RowChange row
                ? Stream.of(row.before(), row.after())
                        .filter(Objects::nonNull)
                        .map(image -> valuesOf(row.table(), image))
                        .collect(Collectors.joining(" -> ", " ", ""))
                : "";
    }

    private static String valuesOf(Table table, Row row) {
        StringJoiner values = new StringJoiner(", ", "(", ")");
        for (int column = 0; column < row.size(); column++) {
            String text = row.text(column);
            if (!row.isAbsent(column)) {
                values.add(table.columns().get(column).name() + "="
                        + (text == null ? "NULL" : "'" + text.replace("'", "''") + "'"));
            }
        }
        return values.toString();
    }

    private static String copyOf(Contents.@Nullable Copy copy, Summary summary) {
        if (copy == null) {
            return "awaits a copy";
        }
        if (!copy.hasRows()) {
            return "no copy, only changes after " + copy.number();
        }
        return "copied at " + copy.number() + (copy.number() < summary.first() ? ", which is purged" : "");
    }

    private static String sizeOf(long bytes) {
        return String.format(Locale.ROOT, "%,d bytes", bytes);
    }
}
