package dev.spoor.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Cascade;
import dev.spoor.change.CascadeStep;
import dev.spoor.change.CascadeStep.Effect;
import dev.spoor.change.CascadeStep.When;
import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.sink.jdbc.Referrers.Page;
import dev.spoor.sink.jdbc.Referrers.Reference;
import dev.spoor.sink.jdbc.Referrers.Referrer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cascades that have the same steps. It finds their rows on the target, and writes them as ordinary changes. */
final class CascadeRun {
    /** What a run works with. */
    record Means(
            JdbcOptions options, Writes writes, Shaping shaping, Function<Table, Mapping> mappings, Applier applier) {}

    private final Means means;
    private final Cascade first;
    private final Position position;
    private final List<Reference> references = new ArrayList<>();
    final Set<String> tableIds;
    final boolean onlyDeletes;

    CascadeRun(Means means, Cascade first, Position position) {
        this.means = means;
        this.first = first;
        this.position = position;
        tableIds = first.tables().stream().map(Table::id).collect(Collectors.toSet());
        onlyDeletes = first.steps().stream().allMatch(step -> step.effect().deletes());
    }

    boolean takes(Cascade cascade) {
        return cascade.forced() == first.forced() && cascade.steps().equals(first.steps());
    }

    void add(Cascade cascade) {
        references.add(new Reference(cascade.before(), cascade.after()));
    }

    void run() throws SQLException {
        try {
            take(first.steps().get(0), references);
        } catch (SingleChanges.Refusal refusal) {
            throw refusal.reason.at(position);
        } catch (SpoorException failure) {
            throw failure.isFinal() ? failure.at(position) : failure;
        }
    }

    private void take(CascadeStep arriving, List<Reference> all) throws SQLException {
        if (all.isEmpty()) {
            return;
        }
        meet(arriving, When.ALWAYS);
        if (!arriving.next().isEmpty()) {
            meet(arriving, When.ONWARD);
        }
        if (arriving.table() == null || arriving.columns().isEmpty()) {
            stopUnlessForced(arriving, "a filter drops or changes a column of the foreign key");
            return;
        }
        CascadeStep step = means.shaping().step(arriving);
        Mapping mapping = means.mappings().apply(step.carried());
        if (step.effect() == Effect.MARK && mapping.present(mapping.deletedMarks()).length == 0) {
            stopUnlessForced(step, "no mark tells its deleted rows from the others");
            return;
        }
        if (Stream.concat(step.columns().stream(), step.next().stream().flatMap(next -> next.columns().stream()))
                .anyMatch(
                        column -> mapping.target().column(mapping.source(column).name()) == null)) {
            stopUnlessForced(step, "the target lacks a column of a foreign key");
            return;
        }
        Referrers referrers = new Referrers(
                means.writes(),
                mapping,
                step,
                means.options().origin(),
                first.forced(),
                row -> stopUnlessForced(
                        step,
                        "its row " + mapping.table().describeKey(row) + " spells the parent's key with other accents"
                                + " or letters, and only the source's collation can tell whether it is the same"));
        for (int from = 0, count; from < all.size(); from += count) {
            count = referrers.together(all.subList(from, all.size()));
            change(step, referrers, all.subList(from, from + count));
        }
    }

    private void change(CascadeStep step, Referrers referrers, List<Reference> some) throws SQLException {
        Page page;
        do {
            page = referrers.find(some);
            // The next page of several updates could find rows that this one has moved.
            if (page.isFull() && some.size() > 1 && step.effect() == Effect.UPDATE) {
                change(step, referrers, some.subList(0, some.size() / 2));
                change(step, referrers, some.subList(some.size() / 2, some.size()));
                return;
            }
            if (page.rows.isEmpty()) {
                return;
            }
            meet(step, When.ROWS);
            List<RowChange> changes = new ArrayList<>(page.rows.size());
            for (Referrer referrer : page.rows) {
                changes.add(changeOf(step, referrer.row(), some.get(referrer.reference())));
            }
            means.applier().apply(changes, () -> false);
            for (CascadeStep.Next next : step.next()) {
                follow(step, next, changes);
            }
        } while (page.isFull());
    }

    private void follow(CascadeStep step, CascadeStep.Next next, List<RowChange> changes) throws SQLException {
        if (next.columns().isEmpty()) {
            stopUnlessForced(step, "a filter drops or changes a column that other rows refer to");
            return;
        }
        List<Reference> onward = new ArrayList<>();
        for (RowChange change : changes) {
            Row before = change.locator().picked(next.columns());
            Row after = step.effect().deletes() ? null : change.row().picked(next.columns());
            if (Cascade.isSetOffBy(before, after)) {
                onward.add(new Reference(before, after == null ? null : Cascade.changesOf(before, after)));
            }
        }
        take(first.steps().get(next.step()), onward);
    }

    private static RowChange changeOf(CascadeStep step, Row row, Reference reference) {
        if (step.effect() == Effect.DELETE) {
            return RowChange.delete(step.carried(), row);
        }
        Row.Builder after = new Row.Builder(row.size());
        for (int column = 0; column < row.size(); column++) {
            int place = step.columns().indexOf(column);
            if (step.marks().containsKey(column)) {
                after.add(step.marks().get(column));
            } else if (place >= 0 && step.effect() == Effect.SET_NULL) {
                after.add(null);
            } else if (place >= 0 && step.effect() == Effect.UPDATE) {
                after.add(requireNonNull(reference.after()), place);
            } else {
                after.addAbsent();
            }
        }
        return RowChange.update(step.carried(), row, after.build().filledFrom(row));
    }

    private void meet(CascadeStep step, When when) {
        step.obstacles().stream()
                .filter(obstacle -> obstacle.when() == when)
                .forEach(obstacle -> stopUnlessForced(step, obstacle.why()));
    }

    private void stopUnlessForced(CascadeStep step, String why) {
        if (!first.forced()) {
            throw SpoorException.stopped(means.options().place() + ": cannot repeat a foreign key's cascade into "
                    + first.namesOfTables() + ", whose rows the source's log does not name. At " + step.name() + ", "
                    + why + ". Mend that; or, to go on with the rows that the target can find by their exact values,"
                    + " add the step cdc-filter:cascades?mode=force.");
        }
    }
}
