package dev.spoor.filter;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.Change;
import dev.spoor.change.Leeway;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The way of one table's changes through a {@link TableFilter}. As it stands, it passes all, under the table given. */
public class Passage {
    /** Drops the table with all its changes. */
    public static final Passage CLOSED = new Passage();

    private final @Nullable Table table;

    /** Takes the table as it leaves the filter. */
    public Passage(Table table) {
        this.table = table;
    }

    private Passage() {
        this.table = null;
    }

    /** Gives each image of a row in the new shape. */
    protected Row image(Row row) {
        return row;
    }

    @SuppressWarnings("ReferenceEquality") // What is left alone is shared.
    protected void row(RowChange change, Outlet outlet) {
        Row before = change.before() == null ? null : image(change.before());
        Row after = change.after() == null ? null : image(change.after());
        outlet.accept(
                change.table() == table && before == change.before() && after == change.after()
                        ? change
                        : new RowChange(leaving(), change.operation(), before, after, change.expect()));
    }

    /** Gets a truncate, or the marking of all rows that stands for one, already in the new shape. */
    protected void truncate(Change change, Outlet outlet) {
        outlet.accept(change);
    }

    /** Gives a cascade's step in the new shape. Unless a passage that treats rows says how, the cascade stops there. */
    protected CascadeStep cascade(CascadeStep step, Outlet outlet) {
        return getClass() == Passage.class ? step.in(leaving()) : Strangers.past("a filter", step, leaving());
    }

    /** Gets a change of shape as it came in. The chain gives it the table's new names and columns afterwards. */
    protected void alter(SchemaChange change, Outlet outlet) {
        outlet.accept(change);
    }

    /**
     * How it lets the target differ from what it would make of a copy.
     *
     * @param varying the columns that come in with values which depend on the change or the time
     */
    protected Leeway leeway(Set<String> varying) {
        return Leeway.NONE;
    }

    /** The table as it leaves the filter. */
    protected final Table leaving() {
        return requireNonNull(table);
    }

    final @Nullable Table table() {
        return table;
    }

    final CascadeStep pass(CascadeStep step, Outlet outlet) {
        return table == null ? step.dropped("a filter drops the table") : cascade(step, outlet);
    }

    final void pass(Change change, Outlet outlet) {
        if (table == null) {
            return;
        }
        if (change instanceof RowChange row) {
            row(row, outlet);
        } else if (change instanceof SchemaChange schema) {
            alter(schema, outlet);
        } else if (change instanceof Change.Truncate) {
            truncate(new Change.Truncate(table), outlet);
        } else if (change instanceof Change.MarkAll all) {
            truncate(new Change.MarkAll(table, image(all.marks())), outlet);
        } else if (change instanceof Change.RefreshBegin) {
            outlet.accept(new Change.RefreshBegin(table));
        } else if (change instanceof Change.RefreshEnd) {
            outlet.accept(new Change.RefreshEnd(table));
        } else {
            throw new IllegalArgumentException("No filter knows " + change.getClass());
        }
    }
}
