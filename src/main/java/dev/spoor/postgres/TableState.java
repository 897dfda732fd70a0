package dev.spoor.postgres;

import dev.spoor.change.SchemaChange;
import dev.spoor.change.SchemaChange.Origin;
import dev.spoor.change.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table as the catalog had it at one moment, to work out later what has happened to it. */
public record TableState(Table table, List<Slot> slots, TreeNote tree) {
    /** A column's identity and type: see {@link Attribute}. */
    public record Slot(int number, long typeOid, int typeModifier, List<Integer> labels) {
        static Slot parse(String text) {
            String[] fields = text.split(":", -1);
            return new Slot(
                    Integer.parseInt(fields[0]),
                    Long.parseLong(fields[1]),
                    Integer.parseInt(fields[2]),
                    Arrays.stream(fields).skip(3).map(Integer::valueOf).toList());
        }

        String text() {
            return number + ":" + typeOid + ":" + typeModifier
                    + labels.stream().map(label -> ":" + label).collect(Collectors.joining());
        }
    }

    public static List<Slot> slotsOf(SourceTable source) {
        return source.attributes().stream()
                .map(each -> new Slot(each.number(), each.typeOid(), each.typeModifier(), each.labels()))
                .toList();
    }

    public static TableState parse(Table table, String text) {
        String[] parts = text.split(" ", 2);
        List<Slot> slots = Arrays.stream(parts[0].split(",", -1))
                .filter(slot -> !slot.isEmpty())
                .map(Slot::parse)
                .toList();
        return new TableState(table, slots, TreeNote.parse(parts[1]));
    }

    /** All but the table. */
    public String text() {
        return slots.stream().map(Slot::text).collect(Collectors.joining(",")) + " " + tree.text();
    }

    /**
     * What has happened since. It is empty if the shape is the same, and may still need a copy.
     *
     * @param carried the table as the source hands it on now
     * @param byRoot see {@link TreeNote#hasUntoldRowsIn}
     */
    public SchemaChange changeTo(SourceTable now, Table carried, SourceTables catalog, boolean byRoot) {
        List<Integer> places = placesOf(now);
        if (now.root().oid() != tree.root().oid() || reusesAName(now, places)) {
            return SchemaChange.byName(table, carried).withPartitions(tree.partitionsChangedIn(now));
        }
        boolean untold = tree.grownBy(Collections.frequency(places, -1)).hasUntoldRowsIn(now, byRoot)
                || mayBeARename(now, places)
                || renamesALabel(now, places);
        List<Origin> origins = new ArrayList<>();
        for (int column = 0; column < places.size(); column++) {
            List<@Nullable String> fills = places.get(column) < 0 ? fillsOf(now, column, catalog) : List.of();
            untold |= fills.size() > 1;
            origins.add(
                    places.get(column) < 0
                            ? Origin.added(fills.isEmpty() ? null : fills.get(0))
                            : Origin.kept(places.get(column)));
        }
        SchemaChange change = SchemaChange.of(table, carried, origins).withPartitions(tree.partitionsChangedIn(now));
        return untold || !change.keepsValues() ? change.needingCopy() : change;
    }

    /** The log tells columns only by their names, so it cannot show where a name passed from one to another. */
    private boolean reusesAName(SourceTable now, List<Integer> places) {
        return IntStream.range(0, places.size()).anyMatch(column -> {
            int former = table.indexOf(now.attributes().get(column).name());
            return former >= 0 && former != places.get(column);
        });
    }

    /** A new column may have had the name of one that is gone for a while, and the log would look as before. */
    private boolean mayBeARename(SourceTable now, List<Integer> places) {
        Set<Long> addedTypes = IntStream.range(0, places.size())
                .filter(column -> places.get(column) < 0)
                .mapToObj(column -> now.attributes().get(column).typeOid())
                .collect(Collectors.toSet());
        return IntStream.range(0, slots.size())
                .anyMatch(former -> !places.contains(former) && addedTypes.contains(slots.get(former).typeOid));
    }

    /** The type's definition need not show it: another label may have taken the name. */
    private boolean renamesALabel(SourceTable now, List<Integer> places) {
        return IntStream.range(0, places.size())
                .filter(column -> places.get(column) >= 0)
                .anyMatch(column -> !Set.copyOf(now.attributes().get(column).labels())
                        .containsAll(slots.get(places.get(column)).labels));
    }

    /** The distinct values that the partitions of that time have in a new column. */
    private List<@Nullable String> fillsOf(SourceTable now, int column, SourceTables catalog) {
        Set<@Nullable String> fills = new HashSet<>();
        now.leaves().stream()
                .filter(leaf -> tree.has(leaf.oid()))
                .forEach(leaf -> fills.add(
                        catalog.fillOf(leaf.oid(), now.attributes().get(column).name())));
        return new ArrayList<>(fills);
    }

    /** The tables that now have rows of this one: itself, unless it is gone, and after a swap or a detach others. */
    public List<SourceTable> heirsIn(SourceTables catalog) {
        return tree.parts().stream()
                .flatMap(part -> Stream.ofNullable(catalog.holding(part.oid())))
                .distinct()
                .toList();
    }

    /** Tells the filters which of an heir's columns have which of this table's values, whatever their names. */
    public SchemaChange moveTo(SourceTable heir, Table carried) {
        SchemaChange move = heir.root().oid() == tree.root().oid()
                ? SchemaChange.of(
                        table,
                        carried,
                        placesOf(heir).stream().map(Origin::kept).toList())
                : SchemaChange.byName(table, carried);
        return move.needingCopy().withFate(SchemaChange.Fate.ASIDE);
    }

    public boolean overlaps(TableState other) {
        return tree.parts().stream().anyMatch(part -> other.tree.has(part.oid()));
    }

    /** For each column, its place here or -1. */
    private List<Integer> placesOf(SourceTable now) {
        List<Integer> numbers = slots.stream().map(Slot::number).toList();
        return now.attributes().stream()
                .map(attribute -> numbers.indexOf(attribute.number()))
                .toList();
    }
}
