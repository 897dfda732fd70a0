package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Row;
import dev.spoor.jdbc.Sql;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/** Sends a set of rows as one array for each column. Unlike a staging table, that is one round trip and writes nothing. */
final class TextArrays {
    /** Bounds what the driver and the server hold of a set at once. */
    private static final int SLICE_BYTES = 2 << 20;

    private static final int LARGEST_SLICE_BYTES = 128 << 20;
    private static final int HEADER_BYTES = 5 * Integer.BYTES;

    private TextArrays() {}

    /** The FROM item that gives the rows. */
    static String set(int[] columns) {
        return Arrays.stream(columns)
                .mapToObj(column -> "unnest(?::text[]) AS c" + column)
                .collect(Collectors.joining(", ", "(SELECT ", ") s"));
    }

    static String text(int column) {
        return "s.c" + column;
    }

    /** Runs the statement on slice after slice, and sums the rows that it touches or gives. */
    static long run(Sql sql, String statement, int[] columns, List<Row> rows) throws SQLException {
        return run(sql, statement, columns, rows, SLICE_BYTES);
    }

    /** For a statement that reads a whole table each time. */
    static long runOnce(Sql sql, String statement, int[] columns, List<Row> rows) throws SQLException {
        return run(sql, statement, columns, rows, LARGEST_SLICE_BYTES);
    }

    private static long run(Sql sql, String statement, int[] columns, List<Row> rows, int sliceBytes)
            throws SQLException {
        BaseConnection connection = sql.connection().unwrap(BaseConnection.class);
        long count = 0;
        try (PreparedStatement prepared = sql.connection().prepareStatement(statement)) {
            for (int from = 0, to = 0; from < rows.size(); from = to) {
                int[] sizes = new int[columns.length];
                for (long total = 0; to < rows.size() && total < sliceBytes; to++) {
                    for (int i = 0; i < columns.length; i++) {
                        int size = Integer.BYTES + Math.max(0, rows.get(to).length(columns[i]));
                        sizes[i] += size;
                        total += size;
                    }
                }
                for (int i = 0; i < columns.length; i++) {
                    byte[] array = encode(rows.subList(from, to), columns[i], sizes[i]);
                    prepared.setArray(i + 1, new PgArray(connection, Oid.TEXT_ARRAY, array));
                }
                count += execute(prepared);
            }
        }
        return count;
    }

    private static long execute(PreparedStatement prepared) throws SQLException {
        if (!prepared.execute()) {
            return prepared.getLargeUpdateCount();
        }
        try (ResultSet found = prepared.getResultSet()) {
            return found.next() ? 1 : 0;
        }
    }

    /** The binary form of text[], which needs no escaping. An absent value goes as NULL. */
    private static byte[] encode(List<Row> rows, int column, int size) {
        byte[] array = new byte[HEADER_BYTES + size];
        // One dimension; may hold NULLs; the element type; the length; the lower bound.
        ByteBuffer out = ByteBuffer.wrap(array)
                .putInt(1)
                .putInt(1)
                .putInt(Oid.TEXT)
                .putInt(rows.size())
                .putInt(1);
        for (Row row : rows) {
            int length = row.length(column);
            out.putInt(Math.max(-1, length));
            if (length > 0) {
                out.put(row.bytes(), row.offset(column), length);
            }
        }
        return array;
    }
}
