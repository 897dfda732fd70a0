package dev.spoor.sink.jdbc;

import dev.spoor.change.Alteration;
import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Widening;
import dev.spoor.sink.jdbc.TargetTable.TargetColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a target's table still needs for a schema change. It goes by the table as it is, so what someone has done already,
 * or an attempt before a crash, is not done again.
 */
final class Script {
    /** Why the table holds more than this subscription's copy of the source, which a change must leave as it is. */
    enum Keeps {
        NOTHING,
        /** Rows that the source no longer has, or never had. */
        ROWS,
        HISTORY,
        /** Other subscriptions write it. */
        OTHERS
    }

    final List<String> types = new ArrayList<>();
    final List<String> statements = new ArrayList<>();

    /** By name, the columns that this subscription's rows get a value in afterwards. */
    final Map<String, @Nullable String> fills = new LinkedHashMap<>();

    /** What Spoor will not do by itself. */
    final List<String> obstacles = new ArrayList<>();

    /** Whether the rows would be in the way, as they are of a new key. */
    boolean needsEmptying;

    boolean needsCopy;

    private final Alterations dialect;
    private final SchemaChange change;
    private final TargetTable table;
    private final Keeps keeps;
    private final @Nullable Origin origin;

    /** By the names that they will have. */
    private final Map<String, TargetColumn> columns = new HashMap<>();

    /** Waits for the new ones, since not every database allows a table with none. */
    private final List<String> droppingLastColumn = new ArrayList<>();

    /** The change is as the sink has shaped it. */
    Script(Alterations dialect, SchemaChange change, TargetTable table, Keeps keeps, @Nullable Origin origin)
            throws SQLException {
        this.dialect = dialect;
        this.change = change;
        this.table = table;
        this.keeps = keeps;
        this.origin = origin;
        table.columns().forEach(column -> columns.put(column.name(), column));
        for (Alteration alteration : change.alterations()) {
            add(alteration);
        }
        statements.addAll(droppingLastColumn);
    }

    /** Whether the table, as it is after some of the statements, shows all that is still to do. */
    boolean isRepeatable() {
        return !needsCopy
                && (change.alterations().size() == 1
                        || change.alterations().stream().noneMatch(Alteration.RenameColumn.class::isInstance));
    }

    boolean isEmpty() {
        return types.isEmpty() && statements.isEmpty() && obstacles.isEmpty();
    }

    private void add(Alteration alteration) throws SQLException {
        if (alteration instanceof Alteration.DropKey key) {
            dropKey(key.columns());
        } else if (alteration instanceof Alteration.DropColumn dropped) {
            drop(dropped.column().name());
        } else if (alteration instanceof Alteration.RenameColumn renamed) {
            rename(renamed.from(), renamed.to());
        } else if (alteration instanceof Alteration.Retype retyped) {
            retype(retyped.from(), retyped.column());
        } else if (alteration instanceof Alteration.AllowNull allowed) {
            allowNull(allowed.column());
        } else if (alteration instanceof Alteration.AddColumn added) {
            add(added.column(), added.value());
        } else if (alteration instanceof Alteration.AddKey key) {
            addKey(key);
        }
    }

    private void dropKey(List<String> key) throws SQLException {
        List<String> dropping = dialect.dropKey(table, key);
        if (!dropping.isEmpty() && keeps == Keeps.OTHERS) {
            obstacles.add("the other subscriptions that write it need its key");
        }
        statements.addAll(dropping);
    }

    private void addKey(Alteration.AddKey key) throws SQLException {
        if (statements.isEmpty() && dialect.hasKey(table, key.columns())) {
            return;
        }
        if (keeps == Keeps.OTHERS) {
            obstacles.add("the other subscriptions that write it need its key");
        }
        if (change.fate().isGuessed()) {
            obstacles.add("the records do not tell whether its rows fit the new key");
        }
        needsEmptying |= change.needsCopy()
                && (change.before().key().isEmpty()
                        || !key.columns().containsAll(change.before().keyNames()));
        statements.addAll(dialect.addKey(table, key));
    }

    private void drop(String name) throws SQLException {
        TargetColumn column = columns.get(name);
        if (column != null
                && (keeps == Keeps.HISTORY || keeps == Keeps.OTHERS)
                && !column.column().isGenerated()) {
            allowNull(name);
        } else if (column != null) {
            boolean waits = columns.size() == 1 && change.table().indexOf(name) < 0;
            (waits ? droppingLastColumn : statements).addAll(dialect.drop(table, column));
            columns.remove(name);
        }
    }

    private void rename(String from, String to) {
        TargetColumn column = columns.get(from);
        if (column == null) {
            return;
        }
        if (keeps == Keeps.OTHERS && columns.containsKey(to)) {
            needsCopy = true;
            allowNull(from);
            return;
        }
        if (keeps == Keeps.OTHERS) {
            obstacles.add(
                    "other subscriptions may write its column " + from + " (the filter rename can keep that name)");
        } else if (columns.containsKey(to)) {
            obstacles.add("it has a column " + to + " of its own");
        } else if (change.fate() == SchemaChange.Fate.DROPPED) {
            obstacles.add("a step has dropped the change, and later rows have " + to + " in place of " + from);
        }
        statements.addAll(dialect.rename(table, column, to));
        columns.put(to, columns.remove(from));
    }

    private void retype(ColumnType from, Column to) throws SQLException {
        TargetColumn column = columns.get(to.name());
        if (column == null) {
            return;
        }
        ColumnType there = column.column().type();
        boolean widens = Widening.holds(to.type(), there) && dialect.converts(table, column, to.type());
        boolean holds = dialect.holds(table, column, to.type());
        if (!holds || there.declaration().equals(to.type().declaration())) {
            // To rename a label would change the rows of others too. The copy gives this one's rows the new label.
            types.addAll(dialect.provide(to.type(), keeps == Keeps.OTHERS ? null : from));
        }
        if (holds
                && (keeps != Keeps.OTHERS
                        || Widening.holds(to.type(), from)
                        || there.structure().equals(to.type().structure()))) {
            return;
        }
        if (!widens && keeps != Keeps.NOTHING) {
            obstacles.add("the values that it keeps in " + to.name() + " may not fit "
                    + to.type().declaration());
        }
        boolean inKey = change.table().keyNames().contains(to.name());
        needsCopy |= !widens;
        needsEmptying |= !widens && inKey;
        statements.addAll(dialect.retype(
                table,
                column,
                widens || inKey ? to.allowingNull(column.column().nullable() && !inKey) : to.allowingNull(true),
                widens));
    }

    private void allowNull(String name) {
        TargetColumn column = columns.get(name);
        if (column != null && !column.column().nullable()) {
            statements.addAll(dialect.allowNull(table, column, name));
        }
    }

    private void add(Column column, @Nullable String value) throws SQLException {
        TargetColumn there = columns.get(column.name());
        boolean gets = keeps != Keeps.HISTORY && !change.needsCopy() && !column.isGenerated();
        if (there == null && change.fate() == SchemaChange.Fate.UNCLEAR) {
            obstacles.add("the records do not tell what the older rows have in " + column.name()
                    + " (add it, allowing NULL; once all has caught up, fill it or have the table sent again)");
        }
        if (there == null) {
            String all = gets && keeps != Keeps.OTHERS ? value : null;
            types.addAll(dialect.provide(column.type(), null));
            // NOT NULL may have been set later than rows that are still to come.
            statements.addAll(dialect.add(table, column.allowingNull(true), all));
            if (gets && value != null && (all == null || change.fate() == SchemaChange.Fate.REWRITTEN)) {
                fills.put(column.name(), value);
            }
            return;
        }
        boolean filled = !there.column().isGenerated() && dialect.hasOtherValues(table, column, value, origin);
        if (filled && change.fate() == SchemaChange.Fate.FOLLOWED && (keeps == Keeps.NOTHING || keeps == Keeps.ROWS)) {
            obstacles.add("it has a column " + column.name()
                    + " of its own, with other values (rename it, or set it to NULL)");
        }
        if (gets && (filled || value != null)) {
            fills.put(column.name(), value);
        }
    }
}
