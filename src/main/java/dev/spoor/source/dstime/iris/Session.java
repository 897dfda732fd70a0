package dev.spoor.source.dstime.iris;

import dev.spoor.jdbc.Database;
import dev.spoor.jdbc.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection that never waits for a lock. Its failures have the SQLSTATEs that Spoor goes by, not IRIS's own. */
final class Session implements AutoCloseable {
    static final int NO_SUCH_COLUMN = 29;
    static final int NO_SUCH_TABLE = 30;
    static final int MISSING_RIGHT = 99;
    static final int ROW_IS_LOCKED = 114;
    static final int NO_SUCH_FUNCTION = 359;

    private static final int WRITE_CONFLICT = 110;

    private final Sql sql;

    /** A query's rows, fetched as they are asked for. Other statements may run meanwhile. */
    record Cursor(PreparedStatement statement, ResultSet rows) implements AutoCloseable {
        @Override
        public void close() throws SQLException {
            statement.close();
        }
    }

    private Session(Sql sql) {
        this.sql = sql;
    }

    /** Only a session that takes no locks itself has a use for READ COMMITTED. */
    static Session open(Database database, boolean readsCommitted) throws SQLException {
        Session session = null;
        try {
            session = new Session(new Sql(database.connect(Map.of())));
            // %LockId and %LockExtent wait this long too, and older servers have no other way to tell them.
            session.sql.execute("SET OPTION LOCK_TIMEOUT = 0");
            session.sql.execute("SET TRANSACTION ISOLATION LEVEL READ " + (readsCommitted ? "" : "UN") + "COMMITTED");
            return session;
        } catch (SQLException failure) {
            if (session != null) {
                session.close();
            }
            throw restated(failure);
        }
    }

    /** Drivers give the SQLCODE with or without its sign. */
    static int codeOf(SQLException failure) {
        return Math.abs(failure.getErrorCode());
    }

    <T> List<T> list(String query, Sql.Reader<T> reader, @Nullable Object... parameters) throws SQLException {
        try {
            return sql.list(query, reader, parameters);
        } catch (SQLException failure) {
            throw restated(failure);
        }
    }

    List<String> texts(String query, @Nullable Object... parameters) throws SQLException {
        return list(query, row -> text(row, 1), parameters);
    }

    /** NULL is the empty string, as in ObjectScript. */
    static String text(ResultSet row, int column) throws SQLException {
        return Objects.toString(row.getString(column), "");
    }

    Cursor cursor(String query, Object... parameters) throws SQLException {
        try {
            PreparedStatement statement = sql.connection().prepareStatement(query);
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return new Cursor(statement, statement.executeQuery());
        } catch (SQLException failure) {
            throw restated(failure);
        }
    }

    /** Caché's older drivers cannot abort. */
    void abort() {
        try {
            sql.connection().abort(Runnable::run);
        } catch (SQLException | AbstractMethodError unsupported) {
            close();
        }
    }

    @Override
    public void close() {
        try {
            sql.connection().close();
        } catch (SQLException alreadyGone) {
            // The server frees a lost connection's locks.
        }
    }

    private static SQLException restated(SQLException failure) {
        String state = switch (codeOf(failure)) {
            case MISSING_RIGHT -> "42501";
            case ROW_IS_LOCKED, WRITE_CONFLICT -> "40001";
            // A rejected login can come as a broken link, which Spoor would try again for ever.
            default -> String.valueOf(failure.getMessage()).contains("Access Denied") ? "28000" : failure.getSQLState();
        };
        return new SQLException(failure.getMessage(), state, failure.getErrorCode(), failure);
    }
}
