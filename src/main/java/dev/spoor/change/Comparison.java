package dev.spoor.change;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds the alterations between a table's two shapes. */
final class Comparison {
    private final Table before;
    private final Table after;
    private final List<SchemaChange.Origin> origins;

    /** For each column, its former place or -1. One that is generated otherwise than before counts as new. */
    private final List<Integer> places;

    private final List<Alteration> found = new ArrayList<>();

    Comparison(SchemaChange change) {
        before = change.before();
        after = change.table();
        origins = change.origins();
        // A rename shows in the expressions too.
        boolean renames = IntStream.range(0, origins.size())
                .anyMatch(i -> !origins.get(i).isNew()
                        && !former(i).name().equals(column(i).name()));
        places = IntStream.range(0, origins.size())
                .mapToObj(i -> origins.get(i).isNew() || !isGeneratedAlike(former(i), column(i), renames)
                        ? -1
                        : origins.get(i).column())
                .toList();
    }

    List<Alteration> alterations() {
        List<Table.KeyConstraint> kept =
                after.constraints().stream().map(this::asBefore).toList();
        before.constraints().stream()
                .filter(key -> !kept.contains(key))
                .forEach(key -> found.add(new Alteration.DropKey(namesIn(before, key))));
        IntStream.range(0, before.columns().size())
                .filter(place -> !places.contains(place))
                .mapToObj(before.columns()::get)
                .sorted(Comparator.comparing(column -> !column.isGenerated()))
                .forEach(column -> found.add(new Alteration.DropColumn(column)));
        IntStream.range(0, places.size()).filter(i -> places.get(i) >= 0).forEach(i -> compare(former(i), column(i)));
        IntStream.range(0, places.size())
                .filter(i -> places.get(i) < 0)
                .boxed()
                .sorted(Comparator.comparing(i -> column(i).isGenerated()))
                .forEach(i -> found.add(
                        new Alteration.AddColumn(column(i), origins.get(i).value())));
        after.constraints().stream()
                .filter(key -> !before.constraints().contains(asBefore(key)))
                .forEach(key -> found.add(new Alteration.AddKey(namesIn(after, key), key.primary(), key.deferrable())));
        if (!before.schema().equals(after.schema()) || !before.name().equals(after.name())) {
            found.add(new Alteration.RenameTable(after));
        }
        return List.copyOf(found);
    }

    private void compare(Column was, Column is) {
        if (!was.name().equals(is.name())) {
            found.add(new Alteration.RenameColumn(was.name(), is.name()));
        }
        if (!was.type().collated(null).equals(is.type().collated(null))) {
            found.add(new Alteration.Retype(was.type(), is));
        }
        if (is.nullable() && !was.nullable()) {
            found.add(new Alteration.AllowNull(is.name()));
        }
    }

    private Table.KeyConstraint asBefore(Table.KeyConstraint key) {
        return new Table.KeyConstraint(
                key.columns().stream().map(places::get).toList(), key.primary(), key.deferrable());
    }

    private Column column(int place) {
        return after.columns().get(place);
    }

    private Column former(int place) {
        return before.columns().get(origins.get(place).column());
    }

    private static boolean isGeneratedAlike(Column was, Column is, boolean renames) {
        return renames ? was.isGenerated() == is.isGenerated() : Objects.equals(was.generatedAs(), is.generatedAs());
    }

    static List<String> namesIn(Table table, Table.KeyConstraint key) {
        return key.columns().stream()
                .map(place -> table.columns().get(place).name())
                .toList();
    }
}
