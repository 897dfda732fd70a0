package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Row;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Sends a set of rows as one array for each column. Unlike a staging table, that is one round trip and writes nothing. */
final class TextArrays {
    /** Bounds what the driver and the server hold of a set at once. */
    private static final int SLICE_BYTES = 2 << 20;

    private static final int LARGEST_SLICE_BYTES = 128 << 20;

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
    static long run(Client client, String statement, int[] columns, List<Row> rows) throws SQLException {
        return run(client, statement, columns, rows, SLICE_BYTES);
    }

    /** For a statement that reads a whole table each time. */
    static long runOnce(Client client, String statement, int[] columns, List<Row> rows) throws SQLException {
        return run(client, statement, columns, rows, LARGEST_SLICE_BYTES);
    }

    private static long run(Client client, String statement, int[] columns, List<Row> rows, int sliceBytes)
            throws SQLException {
        long count = 0;
        try (PreparedStatement prepared = client.sql().connection().prepareStatement(statement)) {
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
                    prepared.setArray(i + 1, client.texts(rows.subList(from, to), columns[i], sizes[i]));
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
}
