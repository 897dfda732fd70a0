package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.Row;
import dev.spoor.jdbc.Sql;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.plain.Statements;
import java.io.InputStream;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Inserts rows by LOAD DATA LOCAL, from a stream. The server then makes a warning of every error, and skips a duplicate,
 * so any warning is a failure.
 */
final class LoadData implements Loading {
    private static final int CHUNK_BYTES = 32 << 10;
    /** The server, or the driver, does not allow it. */
    private static final Set<Integer> SWITCHED_OFF = Set.of(1148, 3948, 4166);

    private final TargetSession session;
    private final Sql sql;
    private final org.mariadb.jdbc.Connection driver;
    private final Bytes lines = new Bytes();
    private boolean allowed;

    LoadData(TargetSession session, org.mariadb.jdbc.Connection driver) throws SQLException {
        this.session = session;
        this.sql = session.sql();
        this.driver = driver;
        this.allowed = sql.holds("SELECT @@local_infile");
    }

    @Override
    public long load(Mapping mapping, Statements table, List<Row> rows) throws SQLException {
        if (!allowed || Loading.asksTheServer(table)) {
            return -1;
        }
        Lines input = new Lines(table, rows);
        long count;
        try (org.mariadb.jdbc.Statement statement = driver.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setLocalInfileInputStream(input);
            count = statement.executeLargeUpdate(statementFor(mapping, table));
        } catch (SQLException failure) {
            if (!SWITCHED_OFF.contains(failure.getErrorCode())) {
                throw failure;
            }
            allowed = false;
            return -1;
        }
        if (input.failure != null) {
            throw input.failure;
        }
        if (sql.holds("SELECT @@warning_count > 0")) {
            throw new SQLDataException("The server had warnings about loaded rows", "22000");
        }
        return count;
    }

    private String statementFor(Mapping mapping, Statements table) {
        StringJoiner columns = new StringJoiner(", ", "(", ")");
        StringJoiner computed = new StringJoiner(", ", " SET ", "").setEmptyValue("");
        for (int column : table.writable()) {
            Cell cell = ((MySqlSlot) table.slot(column)).cell;
            String variable = session.variable("loaded_" + column);
            if (cell.form == Cell.Form.HEX) {
                computed.add(table.name(column) + " = UNHEX(" + variable + ")");
            } else if (cell.type.name().matches("bit|year")) {
                computed.add(table.name(column) + " = CAST(" + variable + " AS UNSIGNED)");
            } else {
                variable = table.name(column);
            }
            columns.add(variable);
        }
        return "LOAD DATA LOCAL INFILE '' INTO TABLE " + mapping.target().quoted() + " CHARACTER SET utf8mb4 " + columns
                + computed;
    }

    /** Makes lines while the server takes those before them. It ends early at a value that does not fit. */
    private final class Lines extends InputStream {
        private final Statements table;
        private final int[] columns;
        private final Cell[] cells;
        private final Iterator<Row> rows;
        private int read;
        private @Nullable SQLException failure;

        Lines(Statements table, List<Row> rows) {
            this.table = table;
            this.columns = table.writable();
            this.cells = Loading.cellsOf(table);
            this.rows = rows.iterator();
            lines.clear();
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (read == lines.size()) {
                fill();
            }
            int count = Math.min(Math.min(length, 2 * CHUNK_BYTES), lines.size() - read);
            System.arraycopy(lines.array(), read, into, offset, count);
            read += count;
            return count == 0 ? -1 : count;
        }

        private void fill() {
            lines.clear();
            read = 0;
            try {
                while (failure == null && lines.size() < CHUNK_BYTES && rows.hasNext()) {
                    addLine(rows.next());
                }
            } catch (SQLException unfit) {
                failure = unfit;
                lines.clear();
            }
        }

        private void addLine(Row row) throws SQLException {
            for (int i = 0; i < columns.length; i++) {
                Cell cell = cells[i];
                if (row.isNull(columns[i])) {
                    table.requireNullable(columns[i]);
                    lines.add('\\').add('N');
                } else {
                    cell.take(row, columns[i]);
                    lines.addEscaped(cell.bytes, cell.start, cell.end);
                }
                lines.add(i + 1 < columns.length ? '\t' : '\n');
            }
        }
    }
}
