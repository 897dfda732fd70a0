package dev.spoor.filter.derive;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.CascadeStep.When;
import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.Journal;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.UnfitValue;
import dev.spoor.change.Values;
import dev.spoor.filter.Outlet;
import dev.spoor.filter.Passage;
import dev.spoor.filter.RowFilter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The way of one table's changes through {@code derive}. A value that cannot be computed is left out where that is right:
 * in an old row that is found without it, and in an update that changed none of its inputs.
 */
final class Deriving extends Passage {
    private final String filter;
    private final int position;
    private final Column column;
    private final boolean repeatable;
    private final Formula.Bound formula;
    private final int[] inputs;
    private final Numbering numbering;
    private final boolean[] inKey;
    private final boolean findsRows;

    Deriving(
            String filter,
            Table leaving,
            int position,
            boolean repeatable,
            Formula.Bound formula,
            Numbering numbering) {
        super(leaving);
        this.filter = filter;
        this.position = position;
        this.column = leaving.columns().get(position);
        this.repeatable = repeatable;
        this.formula = formula;
        this.inputs = formula.inputs();
        this.numbering = numbering;
        this.inKey = leaving.inKey();
        this.findsRows = findsRows(leaving, position);
    }

    static boolean findsRows(Table table, int position) {
        return table.key().isEmpty()
                ? table.columns().get(position).mark() == null
                : table.key().contains(position);
    }

    @Override
    protected void row(RowChange change, Outlet outlet) {
        Journal journal = numbering.journalOf(change, outlet);
        outlet.accept(new RowChange(
                leaving(), change.operation(), before(change, journal), after(change, journal), change.expect()));
    }

    /** The marks of a truncate are an update of all rows that changes only those. */
    @Override
    protected void truncate(Change change, Outlet outlet) {
        if (!(change instanceof Change.MarkAll)
                || !(outlet.transaction().changes().get(outlet.index()) instanceof Change.MarkAll arriving)) {
            outlet.accept(change);
            return;
        }
        Row marks = arriving.marks();
        boolean touched = !repeatable || Arrays.stream(inputs).anyMatch(input -> !marks.isAbsent(input));
        Object value = touched ? formula.valueOf(marks, numbering.journalOf(arriving, outlet), false) : Formula.UNKNOWN;
        if (touched && Formula.UNKNOWN.equals(value)) {
            throw SpoorException.stopped(
                    "filter " + filter + ": A truncate of " + leaving() + " marks all its rows, and " + column.name()
                            + " needs their values. Put this filter before datamark.");
        }
        outlet.accept(new Change.MarkAll(leaving(), with(marks, value)));
    }

    @Override
    protected CascadeStep cascade(CascadeStep step, Outlet outlet) {
        CascadeStep leaving = step.in(leaving(), each -> each == position ? -1 : each);
        boolean outdates = step.effect() != CascadeStep.Effect.DELETE
                && (!repeatable || Arrays.stream(inputs).anyMatch(step::sets));
        return outdates
                ? leaving.hindered(
                        When.ROWS, "the filter " + filter + " would have to compute " + column.name() + " anew")
                : leaving;
    }

    private @Nullable Row before(RowChange change, Journal journal) {
        Row before = change.before();
        if (before == null) {
            // An update with no old row says that the key is as it was.
            boolean keyMayChange = findsRows
                    && change.operation() == RowChange.Operation.UPDATE
                    && Arrays.stream(inputs).anyMatch(input -> !inKey[input]);
            if (keyMayChange) {
                throw lacksAValue();
            }
            return null;
        }
        Object value = formula.valueOf(before, journal, true);
        if (findsRows && Formula.UNKNOWN.equals(value)) {
            throw lacksAValue();
        }
        return with(before, value);
    }

    private @Nullable Row after(RowChange change, Journal journal) {
        Row after = change.after();
        if (after == null) {
            return null;
        }
        Object value = formula.valueOf(after, journal, false);
        if (Formula.UNKNOWN.equals(value)
                && !(repeatable
                        && change.operation() == RowChange.Operation.UPDATE
                        && RowFilter.leavesAlone(change, inputs, inKey))) {
            throw lacksAValue();
        }
        return with(after, value);
    }

    private Row with(Row row, @Nullable Object value) {
        Row.Builder built = new Row.Builder(inKey.length);
        for (int each = 0; each < inKey.length; each++) {
            if (each != position) {
                built.add(row, each);
            } else if (Formula.UNKNOWN.equals(value)) {
                built.addAbsent();
            } else {
                built.add(textOf(value));
            }
        }
        return built.build();
    }

    private @Nullable String textOf(@Nullable Object value) {
        if (value == null && !column.nullable()) {
            throw unfit("is NULL, but the column is in the key.");
        }
        try {
            return value == null ? null : Values.encode(column.type(), value);
        } catch (UnfitValue unfit) {
            throw unfit(String.valueOf(unfit.getMessage()));
        }
    }

    /** Names no key, which a later filter may mask. */
    private SpoorException unfit(String how) {
        return SpoorException.stopped("filter " + filter + ": The value for " + column.name() + " of " + leaving() + " "
                + how + " Mend the rule or its type, and run again.");
    }

    private SpoorException lacksAValue() {
        return SpoorException.stopped("filter " + filter + ": " + column.name() + " of " + leaving()
                + " needs a value that the log leaves out. Give the table REPLICA IDENTITY FULL on the source, and run '"
                + leaving().refreshCommand() + "'.");
    }
}
