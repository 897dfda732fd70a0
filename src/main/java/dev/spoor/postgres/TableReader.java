package dev.spoor.postgres;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Reads a source's table in the open transaction, if it is still what the catalog said. */
public record TableReader(Sql sql, SourceTable source) {

    /** After a rewrite or a truncate, an older snapshot reads the table as empty. The function sees the latest file. */
    private static final String UNCHANGED = """
            SELECT count(*) = ? AND sum(%s) = ? AND bool_and(relfilenode = coalesce(pg_relation_filenode(oid), 0))
                   AND ?::regclass::oid = ?::oid
              FROM pg_class c WHERE oid = ANY (?::oid[])""".formatted(Attribute.VERSION);

    /** Keeps DDL out until the transaction ends, and returns whether there was none before. */
    public boolean lock() throws SQLException {
        return lock("");
    }

    /** Likewise, but fails where it would have to wait. */
    public boolean lockAtOnce() throws SQLException {
        return lock(" NOWAIT");
    }

    /** For a FROM clause: with its partitions, and without the tables that inherit from it. */
    public String relation() {
        return (source.root().partitioned() ? "" : "ONLY ") + source.root().quoted();
    }

    /** The names of {@link SourceTable#loggedColumns}. */
    public List<String> columns() {
        return Arrays.stream(source.loggedColumns())
                .mapToObj(column -> source.attributes().get(column).name())
                .toList();
    }

    public void copy(Consumer<Row> rows) throws SQLException {
        String names = Quote.names(columns());
        String what = source.root().partitioned()
                ? "(SELECT " + names + " FROM " + relation() + ")"
                : source.root().quoted() + (names.isEmpty() ? "" : " (" + names + ")");
        copy(what, source.loggedColumns(), source.attributes().size(), rows);
    }

    /** Likewise in a transaction of its own. Fails as outdated if the table is no longer what the catalog said. */
    public void copyAsItIs(Consumer<Row> rows) throws SQLException {
        try {
            sql.execute("BEGIN READ ONLY");
            if (lock()) {
                copy(rows);
                sql.execute("COMMIT");
                return;
            }
        } catch (SQLException failure) {
            if (!SourceTables.showOutdated(failure)) {
                throw failure;
            }
        }
        throw SpoorException.outdated("The table " + source.table() + " has changed.");
    }

    /** Copies a table or a bracketed query; see {@link CopyText#parse}. */
    public void copy(String what, int[] columns, int rowSize, Consumer<Row> rows) throws SQLException {
        CopyText.read(sql, what, columns, rowSize, rows);
    }

    private boolean lock(String patience) throws SQLException {
        sql.execute("LOCK " + relation() + " IN ACCESS SHARE MODE" + patience);
        return sql.holds(
                UNCHANGED,
                source.tree().size(),
                source.tree().stream().mapToLong(Relation::columnsVersion).sum(),
                source.root().quoted(),
                source.root().oid(),
                source.tree().stream().mapToLong(Relation::oid).toArray());
    }
}
