package dev.spoor.trail;

import dev.spoor.change.Column;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the way from a table as it was at some entry to the one that a trail's contents have. */
final class Shapes {
    private final History history;
    private final Map<String, List<Table>> tablesById;

    Shapes(Contents contents) {
        this.history = contents.history();
        this.tablesById = contents.catalog().tables().stream().collect(Collectors.groupingBy(Table::id));
    }

    /** Of the tables of one id, the one that stands for this. A filter may have made several. */
    static @Nullable Table among(List<Table> tables, Table like) {
        return tables.stream()
                .filter(table -> tables.size() == 1 || table.toString().equals(like.toString()))
                .findFirst()
                .orElse(null);
    }

    /** Whether rows of the one are rows of the other. */
    static boolean areAlike(Table one, Table other) {
        return one.toString().equals(other.toString()) && namesIn(one).equals(namesIn(other));
    }

    /** The changes to that table since the entry, in order. Null if it is not one that the trail has declared. */
    @Nullable
    List<SchemaChange> since(Table table, long number) {
        List<SchemaChange> way = new ArrayList<>();
        for (List<History.Step> steps : history.since(table.id(), number)) {
            Table reached = way.isEmpty() ? table : way.get(way.size() - 1).table();
            SchemaChange next = steps.stream()
                    .map(History.Step::change)
                    .filter(change -> areAlike(change.before(), reached))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                return null;
            }
            way.add(next);
        }
        return way;
    }

    /** All of them as one, which ends in the contents' own table. Null if the trail no longer carries that. */
    @Nullable
    SchemaChange joined(List<SchemaChange> way) {
        SchemaChange whole = way.stream().reduce(SchemaChange::then).orElseThrow();
        Table now = among(tablesById.getOrDefault(whole.table().id(), List.of()), whole.table());
        return now == null || !areAlike(now, whole.table())
                ? null
                : new SchemaChange(
                        whole.before(),
                        now,
                        whole.origins(),
                        whole.needsCopy(),
                        whole.text(),
                        whole.fate(),
                        whole.partitions());
    }

    private static List<String> namesIn(Table table) {
        return table.columns().stream().map(Column::name).toList();
    }
}
