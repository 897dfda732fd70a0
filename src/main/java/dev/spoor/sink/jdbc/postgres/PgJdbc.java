package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Row;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.CopyText;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.jdbc.Mapping;
import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/** The shortcuts of PostgreSQL's own driver. No other class of the dialect needs that driver. */
final class PgJdbc implements Client {
    private static final int HEADER_BYTES = 5 * Integer.BYTES;

    private final Sql sql;
    private final CopyText.Writer lines = new CopyText.Writer();

    PgJdbc(Sql sql) {
        this.sql = sql;
    }

    @Override
    public Sql sql() {
        return sql;
    }

    @Override
    public boolean hasCopy() {
        return true;
    }

    @Override
    public long insert(Mapping mapping, List<Row> rows) throws SQLException {
        CopyIn copy = connection().getCopyAPI().copyIn(new Statements(mapping).copy());
        lines.write(rows, mapping.written(), (bytes, length) -> copy.writeToCopy(bytes, 0, length));
        return copy.endCopy();
    }

    @Override
    public Array texts(List<Row> rows, int column, int size) throws SQLException {
        return new PgArray(connection(), Oid.TEXT_ARRAY, encode(rows, column, size));
    }

    @Override
    public SharedDatabase.State state() throws SQLException {
        return switch (connection().getTransactionState()) {
            case OPEN -> SharedDatabase.State.OPEN;
            case FAILED -> SharedDatabase.State.FAILED;
            case IDLE -> SharedDatabase.State.ENDED;
        };
    }

    private BaseConnection connection() throws SQLException {
        return sql.connection().unwrap(BaseConnection.class);
    }

    /** The binary form of text[], which needs no escaping. */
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
