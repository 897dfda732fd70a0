package dev.spoor.filter.script.view;

import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import java.util.List;

/** The new values or the old ones of a run of row changes. */
final class RowList extends LazyList<List<ColumnVal>> {
    private final List<Change> run;
    private final int[] columns;
    private final boolean old;

    RowList(List<Change> run, int[] columns, boolean old) {
        super(run.size());
        this.run = run;
        this.columns = columns;
        this.old = old;
    }

    @Override
    List<ColumnVal> make(int firstPlace) {
        RowChange change = (RowChange) run.get(firstPlace);
        return new Cells(change, old ? change.locator() : change.row(), columns);
    }
}
