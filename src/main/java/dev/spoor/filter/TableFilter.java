package dev.spoor.filter;

import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.Leeway;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A filter that decides once for each table what happens to its changes, and so never looks at a name for a row. */
public abstract class TableFilter implements Filter {
    private final IdentityHashMap<Table, Passage> passages = new IdentityHashMap<>();

    /** Called once for each instance of a table. */
    protected abstract Passage passageOf(Table table);

    /** Sees all tables before any passage is asked for, and fails on a rule that matches nothing. */
    protected void check(List<Table> tables) {}

    /** Whether it gives the column other values than the source's. What it drops, Spoor sees by itself. */
    protected boolean alters(Table table, Column column) {
        return false;
    }

    /** See {@link Passage#leeway}. */
    protected Leeway leeway(Table table, Set<String> varying) {
        return passage(table).leeway(varying);
    }

    /** Sees each transaction, or fragment of one, before its changes pass. */
    protected void begin(Transaction transaction) {}

    @Override
    public final boolean followsCascades() {
        return true;
    }

    @Override
    public final List<Table> tables(List<Table> tables) {
        check(tables);
        passages.clear();
        return tables.stream()
                .map(table -> passage(table).table())
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // All changes to a table share its instance.
    public final Transaction filter(Transaction transaction) {
        begin(transaction);
        Outlet outlet = new Outlet(transaction);
        Table table = null;
        Passage passage = Passage.CLOSED;
        for (Change change = outlet.next(); change != null; change = outlet.next()) {
            if (change instanceof Cascade cascade) {
                Cascade leaving = cascade.map(step -> passage(step.carried()).pass(step, outlet));
                if (leaving != null) {
                    outlet.accept(leaving);
                }
                continue;
            }
            if (change.table() != table) {
                table = change.table();
                passage = passage(table);
            }
            passage.pass(change, outlet);
        }
        return outlet.result();
    }

    /** The table as it leaves, with no check of the rules; null if it is dropped. */
    final @Nullable Table leaving(Table table) {
        return passage(table).table();
    }

    private Passage passage(Table table) {
        Passage passage = passages.get(table);
        if (passage == null) {
            passage = passageOf(table);
            passages.put(table, passage);
        }
        return passage;
    }

    /** What it does to a column shows in its tables. */
    @Override
    public boolean mayActOnDefault(Column column, String value) {
        return false;
    }
}
