package dev.spoor.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.RowChange.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What many changes to one table come to, key by key. The first change to a key says whether the target should have it,
 * so the counts of the writes show any conflict that applying the changes one by one would have met. The lists are in
 * key order, which keeps an index's pages at hand, and are written in the order in which they stand here.
 */
final class NetChange {
    /** Keys that must exist, and go. */
    final List<Row> deletes = new ArrayList<>();

    final List<Row> deletesIfPresent = new ArrayList<>();

    /** Keys that came and went, and so must not exist. */
    final List<Row> mustBeMissing = new ArrayList<>();

    final List<Row> updatesIfPresent = new ArrayList<>();
    final List<Row> updates = new ArrayList<>();
    final List<Row> upserts = new ArrayList<>();
    final List<Row> inserts = new ArrayList<>();

    /** One change to one key. An update that moves its row is two. */
    private record Step(long rank, Operation operation, Expect expect, Row row) {}

    private NetChange() {}

    /** Null if the changes must be applied in source order. */
    static @Nullable NetChange of(Mapping mapping, List<RowChange> changes) {
        if (!mapping.allowsSets()) {
            return null;
        }
        NetChange net = new NetChange();
        if (net.takeIfAllInserts(mapping, changes)) {
            return net;
        }
        List<Step> steps = stepsOf(mapping, changes);
        if (steps == null) {
            return null;
        }
        int[] key = mapping.key();
        // The sort is stable, so each key's steps stay in source order.
        steps.sort((a, b) -> a.rank != b.rank ? Long.compare(a.rank, b.rank) : a.row.compare(b.row, key));
        for (int from = 0, to = 1; from < steps.size(); from = to++) {
            Step first = steps.get(from);
            while (to < steps.size()
                    && steps.get(to).rank == first.rank
                    && steps.get(to).row.compare(first.row, key) == 0) {
                to++;
            }
            List<Step> ofOneKey = steps.subList(from, to);
            if (mapping.isKeyless()) {
                net.foldDuplicates(ofOneKey);
            } else if (!net.fold(ofOneKey)) {
                return null;
            }
        }
        return net;
    }

    private boolean takeIfAllInserts(Mapping mapping, List<RowChange> changes) {
        for (RowChange change : changes) {
            boolean plain = change.operation() == Operation.INSERT && (!change.lenient() || mapping.isKeyless());
            if (!plain || !change.row().hasAll(mapping.written())) {
                inserts.clear();
                return false;
            }
            inserts.add(change.row());
        }
        return true;
    }

    private static @Nullable List<Step> stepsOf(Mapping mapping, List<RowChange> changes) {
        int[] key = mapping.key();
        boolean allowsReinsert = mapping.allowsReinsert();
        List<Step> steps = new ArrayList<>(changes.size());
        for (RowChange change : changes) {
            Row row = change.row();
            Row locator = change.locator();
            boolean update = change.operation() == Operation.UPDATE;
            boolean moves =
                    update && (mapping.isKeyless() || (change.before() != null && locator.compare(row, key) != 0));
            boolean mayInsert =
                    moves || change.operation() == Operation.INSERT || (update && change.expect() == Expect.EITHER);
            if (!locator.hasAll(key)
                    || (mayInsert && !row.hasAll(mapping.written()))
                    || (moves && !allowsReinsert)
                    || (change.lenient() && (moves || mapping.isKeyless()))) {
                return null;
            }
            if (moves) {
                steps.add(new Step(locator.rank(key[0]), Operation.DELETE, Expect.EXACT, locator));
            }
            steps.add(new Step(row.rank(key[0]), moves ? Operation.INSERT : change.operation(), change.expect(), row));
        }
        return steps;
    }

    /** Returns false where the steps conflict among themselves, or a later one depends on what the target has. */
    private boolean fold(List<Step> steps) {
        Step first = steps.get(0);
        boolean exact = first.expect == Expect.EXACT;
        boolean removed = first.operation == Operation.DELETE;
        boolean uncertain = first.expect == Expect.IF_PRESENT;
        Row row = removed ? null : first.row;
        for (int i = 1; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (step.expect == Expect.EXACT && (uncertain || (step.operation == Operation.INSERT) != (row == null))) {
                return false;
            }
            uncertain &= step.expect == Expect.IF_PRESENT;
            if (step.operation == Operation.DELETE) {
                removed = true;
                row = null;
            } else if (row != null) {
                row = step.row.filledFrom(row);
            } else if (step.expect != Expect.IF_PRESENT) {
                row = step.row;
            }
        }
        if (first.operation == Operation.INSERT && exact) {
            (row == null ? mustBeMissing : inserts).add(row == null ? first.row : row);
        } else if (removed) {
            (exact ? deletes : deletesIfPresent).add(first.row);
            if (row != null) {
                inserts.add(row);
            }
        } else {
            (exact ? updates : uncertain ? updatesIfPresent : upserts).add(requireNonNull(row));
        }
        return true;
    }

    /** Rows of a keyless table that are all the same: a delete cancels an insert before it, but not one after it. */
    private void foldDuplicates(List<Step> steps) {
        int added = 0;
        for (Step step : steps) {
            if (step.operation == Operation.INSERT) {
                inserts.add(step.row);
                added++;
            } else if (added > 0) {
                inserts.remove(inserts.size() - 1);
                added--;
            } else {
                deletes.add(step.row);
            }
        }
    }
}
