package dev.spoor.trail;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Column;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.SchemaChange.Fate;
import dev.spoor.change.Table;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a trail carries once its writer has a new catalog. Whatever differs from before gets a change in the history. */
final class Declaration {
    private final Contents before;
    private final Catalog arriving;
    private final Map<String, List<Table>> formers;
    private final Map<String, Contents.Copy> copies;
    private final List<Table> tables = new ArrayList<>();
    private final List<SchemaChange> changes = new ArrayList<>();

    /** The catalog's changes are those that the writer has followed. The copies are those that may still count. */
    Declaration(Contents before, Catalog arriving, Map<String, Contents.Copy> counting, Bookmark held) {
        this.before = before;
        this.arriving = arriving;
        this.formers = before.catalog().tables().stream().collect(Collectors.groupingBy(Table::id));
        this.copies = new HashMap<>(counting);
        Map<Table, SchemaChange> told = new HashMap<>();
        for (SchemaChange change : arriving.changes()) {
            if (change.fate() != Fate.ASIDE) {
                told.put(change.table(), change);
                copies.remove(change.before().id());
                copies.compute(
                        change.table().id(),
                        (id, old) -> counting.get(change.before().id()));
            } else if (!isKnown(change)) {
                changes.add(change);
            }
        }
        copies.keySet().removeIf(held::awaitsCopyOf);
        arriving.tables().forEach(table -> add(table, told.get(table)));
        Set<String> listed = tables.stream().map(Table::id).collect(Collectors.toSet());
        // Those that were first met in the stream stay.
        before.catalog().tables().stream()
                .filter(table -> !listed.contains(table.id()) && copies.containsKey(table.id()))
                .forEach(tables::add);
    }

    Catalog catalog() {
        return new Catalog(arriving.database(), tables, arriving.copies());
    }

    Map<String, Contents.Copy> copies() {
        return copies;
    }

    boolean isNews() {
        return !changes.isEmpty() || !catalog().equals(before.catalog()) || !copies.equals(before.copies());
    }

    /** Forgets the changes that no reader can be behind any more, and that came before their table's copy. */
    History history(long number, long firstEntry) {
        Set<String> listed = tables.stream().map(Table::id).collect(Collectors.toSet());
        Stream<History.Step> needed = before.history().steps().stream().filter(step -> {
            String heir = before.history().heirOf(step.change().table().id(), step.number());
            Contents.Copy copy = before.copies().get(heir);
            return step.number() >= firstEntry
                    || (copy == null ? listed.contains(heir) : step.number() >= copy.number());
        });
        return new History(Stream.concat(needed, changes.stream().map(change -> new History.Step(number, change)))
                .toList());
    }

    /** A source tells where rows went until their new table is copied. */
    private boolean isKnown(SchemaChange move) {
        Contents.Copy copy = before.copies().get(move.table().id());
        return before.history().steps().stream()
                .anyMatch(step -> step.change().equals(move) && (copy == null || step.number() > copy.number()));
    }

    private void add(Table table, @Nullable SchemaChange told) {
        Table former = Shapes.among(
                formers.getOrDefault(told == null ? table.id() : told.before().id(), List.of()),
                told == null ? table : told.before());
        if (former == null) {
            tables.add(table);
            return;
        }
        boolean hasCopy = copies.containsKey(table.id());
        SchemaChange change = told;
        if (change == null || !Shapes.areAlike(former, change.before())) {
            // As after a start-over, or when the writer's filters are others.
            SchemaChange guess = SchemaChange.byName(former, table);
            change = hasCopy ? SchemaChange.of(former, table, guess.origins()) : guess;
        }
        Table carried = hasCopy ? allowingNullAsBefore(former, change) : table;
        if (told != null || !change.isEmpty()) {
            changes.add(change);
        }
        tables.add(carried);
    }

    /** A new reader goes through the rows as they were before SET NOT NULL. */
    private static Table allowingNullAsBefore(Table former, SchemaChange change) {
        Table table = change.table();
        List<Column> columns = new ArrayList<>();
        for (SchemaChange.Origin origin : change.origins()) {
            Column column = table.columns().get(columns.size());
            columns.add(column.allowingNull(column.nullable()
                    || (!origin.isNew() && former.columns().get(origin.column()).nullable())));
        }
        return table.shaped(columns, table.key(), table.constraints());
    }
}
