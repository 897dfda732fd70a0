package dev.spoor.filter.builtin;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.CascadeStep.When;
import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.Leeway;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.filter.Outlet;
import dev.spoor.filter.Passage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The way of one table's changes through {@code datamark}. */
final class Marking extends Passage {
    private final Marks marks;
    private final boolean deletesAddRows;
    private final boolean keepsDeleted;
    private final boolean[] inKey;
    private final int[] key;
    private final Row noValues;

    Marking(Table arriving, Table leaving, Marks marks, boolean deletesAddRows) {
        super(leaving);
        this.marks = marks;
        this.deletesAddRows = deletesAddRows;
        keepsDeleted = marks.covers(Operation.DELETE);
        inKey = arriving.inKey();
        key = arriving.key().stream().mapToInt(column -> column).toArray();
        noValues = Row.of(new String[inKey.length]).only(new boolean[inKey.length]);
    }

    @Override
    protected Row image(Row row) {
        return row.followedBy(marks.absent());
    }

    @Override
    protected void row(RowChange change, Outlet outlet) {
        switch (change.operation()) {
            case INSERT -> insert(change, outlet);
            case UPDATE -> update(change, outlet);
            case DELETE -> delete(change, outlet);
        }
    }

    @Override
    protected void truncate(Change change, Outlet outlet) {
        outlet.accept(
                keepsDeleted && change instanceof Change.Truncate
                        ? new Change.MarkAll(leaving(), marked(noValues, Operation.DELETE, outlet))
                        : change);
    }

    @Override
    protected CascadeStep cascade(CascadeStep step, Outlet outlet) {
        Operation operation = step.effect() == CascadeStep.Effect.DELETE ? Operation.DELETE : Operation.UPDATE;
        if (!marks.covers(operation)) {
            return step.in(leaving());
        } else if (operation == Operation.DELETE && deletesAddRows) {
            return step.in(leaving(), column -> -1).hindered(When.ALWAYS, "deltype=DI needs each deleted row");
        }
        Row values = marks.of(operation, outlet.transaction().commitTime());
        Map<Integer, String> byColumn = new HashMap<>();
        for (int mark = 0; mark < values.size(); mark++) {
            byColumn.put(inKey.length + mark, Objects.requireNonNull(values.text(mark)));
        }
        return step.in(leaving()).marking(byColumn);
    }

    @Override
    protected Leeway leeway(Set<String> varying) {
        Leeway added =
                Leeway.varyingIn(marks.columns().stream().map(Column::name).toList());
        return keepsDeleted && (deletesAddRows || !marks.tellsDeleted())
                ? added.and(Leeway.of("keeps deleted rows without marking each as such", Set.of(Leeway.Kind.EXTRA)))
                : added;
    }

    private void insert(RowChange change, Outlet outlet) {
        boolean mayRevive =
                keepsDeleted && key.length > 0 && outlet.transaction().kind() == Transaction.Kind.LOG;
        Row row = marked(change.row(), Operation.INSERT, outlet);
        outlet.accept(
                new RowChange(leaving(), Operation.INSERT, null, row, mayRevive ? Expect.EITHER : change.expect()));
    }

    private void update(RowChange change, Outlet outlet) {
        Row before = change.before();
        Expect expect = change.expect();
        if (keepsDeleted && before != null && changesKey(before, change.row())) {
            // A deleted row may hold the new key.
            outlet.accept(
                    RowChange.delete(leaving(), image(change.row().only(inKey))).expecting(Expect.EITHER));
        }
        // An update that may find no row, or a deleted one, cannot leave the marks as they are.
        boolean keepsMarks = !marks.covers(Operation.UPDATE) && expect != Expect.EITHER;
        Row after = keepsMarks ? image(change.row()) : marked(change.row(), Operation.UPDATE, outlet);
        outlet.accept(new RowChange(leaving(), Operation.UPDATE, before == null ? null : image(before), after, expect));
    }

    /** A key that is only spelt anew, as 1.0 is by 1.00, still names the same row. */
    private boolean changesKey(Row before, Row after) {
        return !before.matches(after, key)
                && Arrays.stream(key)
                        .anyMatch(column -> !Objects.equals(valueOf(before, column), valueOf(after, column)));
    }

    private @Nullable String valueOf(Row row, int column) {
        String text = row.text(column);
        return text == null
                ? null
                : ValueText.of(leaving().columns().get(column).type()).apply(text);
    }

    private void delete(RowChange change, Outlet outlet) {
        if (!keepsDeleted) {
            super.row(change, outlet);
        } else if (deletesAddRows) {
            outlet.accept(RowChange.insert(leaving(), marked(change.row(), Operation.DELETE, outlet)));
        } else {
            Row before = key.length == 0 ? image(change.row()) : null;
            Row after = marked(change.row().only(inKey), Operation.DELETE, outlet);
            outlet.accept(new RowChange(leaving(), Operation.UPDATE, before, after, Expect.IF_PRESENT));
        }
    }

    private Row marked(Row row, Operation operation, Outlet outlet) {
        return row.followedBy(marks.of(operation, outlet.transaction().commitTime()));
    }
}
