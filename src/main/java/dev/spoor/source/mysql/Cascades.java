package dev.spoor.source.mysql;

import dev.spoor.change.Cascade;
import dev.spoor.change.CascadeStep;
import dev.spoor.change.Change;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.source.Log;
import dev.spoor.source.mysql.binlog.Event;
import dev.spoor.source.mysql.binlog.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Follows each row that is deleted or gets another key with the cascades that it has set off. */
final class Cascades {
    /** A foreign key to these columns of a parent, and the steps that it leads to. */
    private record Trigger(List<Integer> columns, List<CascadeStep> steps) {}

    private final Access access;
    private final Carried carried;
    private final Map<String, List<Trigger>> onDelete = new HashMap<>();
    private final Map<String, List<Trigger>> onUpdate = new HashMap<>();

    Cascades(Access access, Carried carried) {
        this.access = access;
        this.carried = carried;
    }

    /** Once another table is carried. */
    void forget() {
        onDelete.clear();
        onUpdate.clear();
    }

    /** Whether the rows of this event may have changed a carried table. */
    boolean follow(SourceTable parent, Event rows) {
        if (rows.type() == EventType.INSERTS
                || !rows.checksForeignKeys()
                || (rows.hasItsCascadesLogged() && !access.server().isMariaDb())) {
            return false;
        }
        // A versioned table logs a delete as an update.
        boolean deletes = rows.type() == EventType.DELETES || parent.relation().versioned();
        return (deletes && !triggersOf(parent, Operation.DELETE).isEmpty())
                || (rows.type() != EventType.DELETES
                        && !triggersOf(parent, Operation.UPDATE).isEmpty());
    }

    void addFor(SourceTable parent, RowChange change, Consumer<Change> changes) {
        if (change.operation() == Operation.INSERT) {
            return;
        }
        for (Trigger trigger : triggersOf(parent, change.operation())) {
            Row before = change.locator().picked(trigger.columns());
            Row after = change.after() == null ? null : change.after().picked(trigger.columns());
            if (Cascade.isSetOffBy(before, after)) {
                requireWhole(parent, before);
                Cascade cascade = new Cascade(
                        trigger.steps(), before, after == null ? null : Cascade.changesOf(before, after), false);
                requireCopiesOnItsWay(cascade);
                changes.accept(cascade);
            }
        }
    }

    private List<Trigger> triggersOf(SourceTable parent, Operation operation) {
        boolean deleted = operation == Operation.DELETE;
        return (deleted ? onDelete : onUpdate).computeIfAbsent(parent.id(), id -> triggers(parent, deleted));
    }

    private List<Trigger> triggers(SourceTable parent, boolean deleted) {
        Lineage lineage = carried.catalog().lineage();
        List<Trigger> triggers = new ArrayList<>();
        for (Lineage.Tie tie : lineage.tiesTo(lineage.nameOf(parent.relation()))) {
            List<CascadeStep> steps = CascadeSteps.of(carried.catalog(), tie, deleted);
            if (steps.stream().anyMatch(this::isCarried)) {
                triggers.add(new Trigger(CascadeSteps.placesOf(tie.key().parentColumns(), parent.relation()), steps));
            }
        }
        return triggers;
    }

    private void requireWhole(SourceTable parent, Row values) {
        if (IntStream.range(0, values.size()).anyMatch(values::isAbsent)) {
            throw SpoorException.stopped(access.place() + ": the binlog leaves out values of " + parent
                    + " that a foreign key cascades from, since their writer's binlog_row_image was not FULL. Have"
                    + " every session write FULL. " + Log.COPY_ALL);
        }
    }

    /** No sink could find its way through a table whose copy is still to come, so the others are copied with that one. */
    private void requireCopiesOnItsWay(Cascade cascade) {
        for (CascadeStep step : cascade.steps()) {
            if (step.table() != null && !step.next().isEmpty() && !isCarried(step)) {
                List<SourceTable> reached = cascade.tables().stream()
                        .map(this::sourceOf)
                        .filter(carried::has)
                        .toList();
                throw carried.distrust(reached, "a foreign key cascaded through " + step.name() + " before its copy");
            }
        }
    }

    private boolean isCarried(CascadeStep step) {
        return step.table() != null && carried.has(sourceOf(step.table()));
    }

    private SourceTable sourceOf(Table table) {
        return Objects.requireNonNull(carried.catalog().table(table.id()));
    }
}
