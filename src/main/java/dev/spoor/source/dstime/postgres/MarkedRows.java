package dev.spoor.source.dstime.postgres;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.postgres.Attribute;
import dev.spoor.postgres.Quote;
import dev.spoor.postgres.SourceTables;
import dev.spoor.postgres.TableReader;
import dev.spoor.source.dstime.Claim;
import dev.spoor.source.dstime.Marker;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Some of a table's markers, joined with their rows on the server. Readers see only what is committed, so no row is
 * ever busy; but a whole table is, while a truncate or DDL is open.
 */
abstract class MarkedRows implements Claim {

    /** Each key once, with its last code. Key order keeps the index's pages at hand. */
    private static final String LATEST = """
            SELECT DISTINCT ON (%1$s) * FROM (SELECT code, dstime, %2$s FROM %3$s WHERE tag = %4$s AND %5$s OFFSET 0) marked
             ORDER BY %1$s, dstime DESC""";

    private static final String DATA_EXCEPTIONS = "22";

    private final Sql sql;
    private final TriggeredTable marked;
    private final Table table;
    private final TableReader reader;
    private final String condition;
    private boolean locked;
    private long rowsRead;
    private long weightRead;

    /** The condition chooses among the table's markers. */
    MarkedRows(Sql sql, TriggeredTable marked, Table table, String condition) {
        this.sql = sql;
        this.marked = marked;
        this.table = table;
        this.reader = new TableReader(sql, marked.source());
        this.condition = condition;
    }

    static SpoorException changed(Table table) {
        return SpoorException.outdated("The table " + table + " has changed.");
    }

    /** Learns that the table is busy, and gives what {@link #lock} returns then. */
    abstract Set<String> postpone();

    @Override
    public Table table() {
        return table;
    }

    @Override
    public Set<String> lock() throws SQLException {
        sql.execute("BEGIN");
        try {
            locked = reader.lockAtOnce();
        } catch (SQLException failure) {
            if (Installer.LOCK_NOT_AVAILABLE.equals(failure.getSQLState())) {
                return postpone();
            }
            if (!SourceTables.showOutdated(failure)) {
                throw failure;
            }
        }
        if (!locked) {
            throw changed(table);
        }
        return Set.of();
    }

    @Override
    public void read(Rows rows) throws SQLException {
        if (locked) {
            int size = table.columns().size();
            int[] key = table.key().stream().mapToInt(column -> column).toArray();
            // The code and the marker's key come first in a line, and go last in its row.
            int[] places = IntStream.concat(
                            IntStream.rangeClosed(size, size + key.length),
                            Arrays.stream(marked.source().loggedColumns()))
                    .toArray();
            try {
                reader.copy(query(), places, size + 1 + key.length, joined -> {
                    rowsRead++;
                    weightRead += joined.weight();
                    split(joined, size, key, rows);
                });
            } catch (SQLException failure) {
                if (!isBadValue(failure)) {
                    throw failure;
                }
                throw explain(failure);
            }
        }
    }

    /** A partition that the bookmark does not know could go again unnoticed, and leave its rows on the target. */
    @Override
    public void unlock() throws SQLException {
        if (locked
                && marked.source().root().partitioned()
                && !sql.holds(
                        "SELECT count(*) = ? FROM pg_partition_tree(?::oid)",
                        marked.source().tree().size(),
                        marked.source().root().oid())) {
            throw changed(table);
        }
        sql.execute("ROLLBACK");
    }

    /** Of the rows that were read; 0 if there were none. */
    long meanWeight() {
        return weightRead / Math.max(1, rowsRead);
    }

    /** A key that had another type for a while may have left markers that name nothing. With them goes the canary. */
    private SpoorException explain(SQLException badValue) throws SQLException {
        sql.execute("ROLLBACK");
        if (haveValidKeys()) {
            return SpoorException.stopped("Cannot read a changed row of " + table + ": "
                    + SqlFailures.messageOf(badValue) + " Mend that value on the source, and run again.");
        }
        MarkerSchema schema = marked.marking().schema();
        String forget = schema.statementToForget(marked.tag());
        if (!sql.holds("SELECT has_table_privilege(?, 'DELETE')", schema.markers())) {
            return SpoorException.stopped(
                    "Markers of " + table + " are from a time when its key had another type. Have their"
                            + " owner remove them, and Spoor reconciles the table: " + forget);
        }
        sql.execute(forget);
        return changed(table);
    }

    private boolean haveValidKeys() throws SQLException {
        try {
            sql.execute("SELECT count(*) FROM (" + keys() + ") keys");
            return true;
        } catch (SQLException failure) {
            if (!isBadValue(failure)) {
                throw failure;
            }
            return false;
        }
    }

    private static boolean isBadValue(SQLException failure) {
        return String.valueOf(failure.getSQLState()).startsWith(DATA_EXCEPTIONS);
    }

    private Attribute keyColumn(int number) {
        return marked.source().attributes().get(table.key().get(number - 1));
    }

    private String keys() {
        StringJoiner parts = new StringJoiner(", ");
        StringJoiner order = new StringJoiner(", ");
        for (int i = 1; i <= table.key().size(); i++) {
            parts.add("key[" + i + "]::" + keyColumn(i).bareType() + " AS value" + i)
                    .add("key[" + i + "] COLLATE \"C\" AS text" + i);
            order.add("value" + i).add("text" + i);
        }
        return LATEST.formatted(order, parts, marked.marking().schema().markers(), marked.tag(), condition);
    }

    private String query() {
        StringJoiner selected = new StringJoiner(", ").add("m.code");
        StringJoiner join = new StringJoiner(" AND ");
        for (int i = 1; i <= table.key().size(); i++) {
            Attribute column = keyColumn(i);
            selected.add("m.text" + i);
            join.add("t." + Quote.name(column.name()) + "::" + column.bareType() + " " + column.equality() + " m.value"
                    + i);
        }
        reader.columns().forEach(name -> selected.add("t." + Quote.name(name)));
        String keys = keys();
        if (marked.hasSecondUnique()) {
            // A target with the same constraint must mostly have a value given up before it is taken.
            keys = "SELECT * FROM (" + keys + ") latest ORDER BY code < " + Marker.DELETE + ", dstime OFFSET 0";
        }
        return "(SELECT " + selected + " FROM (" + keys + ") m LEFT JOIN " + reader.relation() + " t ON " + join + ")";
    }

    /** A key that is now spelt otherwise, as 1.0 is by 1.00, is gone, and its row goes under the new spelling. */
    private static void split(Row joined, int size, int[] key, Rows rows) {
        int code = joined.bytes()[joined.offset(size)] - '0';
        if (code == MarkerSchema.TRUNCATE) {
            rows.truncated();
            return;
        }
        if (!hasMarkedKey(joined, size, key)) {
            int[] bounds = new int[2 * size];
            Arrays.fill(bounds, Row.ABSENT);
            for (int i = 0; i < key.length; i++) {
                bounds[2 * key[i]] = joined.offset(size + 1 + i);
                bounds[2 * key[i] + 1] = joined.length(size + 1 + i);
            }
            rows.absent(new Row(joined.bytes(), bounds));
        }
        if (!joined.isNull(key[0])) {
            int[] bounds = new int[2 * size];
            for (int column = 0; column < size; column++) {
                bounds[2 * column] = joined.offset(column);
                bounds[2 * column + 1] = joined.length(column);
            }
            rows.present(code, new Row(joined.bytes(), bounds));
        }
    }

    private static boolean hasMarkedKey(Row joined, int size, int[] key) {
        byte[] bytes = joined.bytes();
        for (int i = 0; i < key.length; i++) {
            int found = joined.offset(key[i]);
            int wanted = joined.offset(size + 1 + i);
            int length = joined.length(size + 1 + i);
            if (joined.length(key[i]) != length
                    || !Arrays.equals(bytes, found, found + length, bytes, wanted, wanted + length)) {
                return false;
            }
        }
        return true;
    }
}
