package dev.spoor.trail;

import dev.spoor.change.Cascade;
import dev.spoor.change.CascadeStep;
import dev.spoor.change.Change;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.Entry;
import dev.spoor.trail.store.History;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the changes of older entries the names and shapes that an attempt's tables have, before any filter sees them. */
final class Lift {
    private final ReaderOptions options;
    private final History history;
    private final Shapes shapes;
    private final NavigableSet<Long> steps;

    /** These two hold for the entries that have this step as their next. */
    private final Map<String, String> ids = new HashMap<>();

    private final IdentityHashMap<Table, Optional<SchemaChange>> ways = new IdentityHashMap<>();
    private long nextStep;

    Lift(ReaderOptions options, Contents contents) {
        this.options = options;
        this.history = contents.history();
        this.shapes = new Shapes(contents);
        this.steps = history.steps().stream().map(History.Step::number).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The predicate takes present ids. Changes to other tables may be left out. */
    Entry.Part of(Entry.Part part, Predicate<String> wanted) {
        Long next = steps.higher(part.number());
        if (next == null) {
            return part;
        }
        if (next != nextStep) {
            nextStep = next;
            ids.clear();
            ways.clear();
        }
        List<Change> changes = part.changes().stream()
                .map(change -> change.within(id -> wanted.test(idOf(id))))
                .map(change -> change == null ? null : lifted(change))
                .filter(Objects::nonNull)
                .toList();
        List<String> copied = part.copied().stream().map(this::idOf).toList();
        return new Entry.Part(part.number(), part.copy(), part.id(), part.commitTime(), changes, part.last(), copied);
    }

    private String idOf(String former) {
        return ids.computeIfAbsent(former, id -> history.heirOf(id, nextStep - 1));
    }

    private @Nullable Change lifted(Change change) {
        if (change instanceof Cascade cascade) {
            return cascade.map(this::lifted);
        }
        SchemaChange way = wayOf(change.table());
        if (way == null) {
            return change;
        }
        Table table = way.table();
        if (change instanceof RowChange row) {
            Row before = row.before();
            Row after = row.after();
            return new RowChange(
                    table,
                    row.operation(),
                    before == null ? null : lifted(before, way, true),
                    after == null ? null : lifted(after, way, true),
                    row.expect());
        }
        if (change instanceof Change.MarkAll all) {
            return new Change.MarkAll(table, lifted(all.marks(), way, false));
        }
        if (change instanceof Change.RefreshBegin begin) {
            return new Change.RefreshBegin(table, begin.keepsRows());
        }
        return change instanceof Change.RefreshEnd ? new Change.RefreshEnd(table) : new Change.Truncate(table);
    }

    private CascadeStep lifted(CascadeStep step) {
        SchemaChange way = wayOf(step.carried());
        if (way == null) {
            return step;
        }
        List<Integer> places =
                way.origins().stream().map(SchemaChange.Origin::column).toList();
        return step.in(way.table(), places::indexOf);
    }

    private static Row lifted(Row row, SchemaChange way, boolean fills) {
        Row.Builder values = new Row.Builder(way.origins().size());
        for (SchemaChange.Origin origin : way.origins()) {
            values = !origin.isNew()
                    ? values.add(row, origin.column())
                    : fills ? values.add(origin.value()) : values.addAbsent();
        }
        return values.build();
    }

    private @Nullable SchemaChange wayOf(Table table) {
        return ways.computeIfAbsent(table, this::find).orElse(null);
    }

    private Optional<SchemaChange> find(Table table) {
        List<SchemaChange> way = shapes.since(table, nextStep - 1);
        if (way != null && way.isEmpty()) {
            return Optional.empty();
        }
        SchemaChange whole = way == null ? null : shapes.joined(way);
        if (whole == null) {
            throw options.stop("The trail has rows of " + table + " in a shape that a filter of its writer made without"
                    + " naming it among its tables, and the table has changed since. " + Resumption.NEW_COPIES);
        }
        return Optional.of(whole);
    }
}
