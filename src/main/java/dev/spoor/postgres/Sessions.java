package dev.spoor.postgres;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Database;
import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Opens connections to the source, and can end them all from another thread. */
public final class Sessions {
    private static final Map<String, String> REPLICATION = Map.of(
            "replication", "database",
            "assumeMinServerVersion", "14",
            "preferQueryMode", "simple");

    private final Database database;
    private final List<Sql> open = new ArrayList<>();
    private boolean aborted;

    public Sessions(Database database) {
        this.database = database;
    }

    public Sql open() throws SQLException {
        return open(Map.of("synchronous_commit", "local"));
    }

    public Sql open(Map<String, String> settings) throws SQLException {
        return open(Map.of(), settings);
    }

    public Sql openForReplication(Map<String, String> settings) throws SQLException {
        return open(REPLICATION, settings);
    }

    private Sql open(Map<String, String> parameters, Map<String, String> settings) throws SQLException {
        Sql sql = Connections.open(database, parameters);
        track(sql);
        Connections.configure(sql, settings);
        // Names in the default schema then come unqualified, and so land in the target's default schema.
        sql.text("SELECT set_config('search_path', coalesce(quote_ident(current_schema()), ''), false)");
        return sql;
    }

    private synchronized void track(Sql sql) {
        if (aborted) {
            sql.abort();
            throw SpoorException.outdated("The attempt has ended.");
        }
        open.add(sql);
    }

    public void close(Sql sql) {
        synchronized (this) {
            open.remove(sql);
        }
        try {
            sql.connection().close();
        } catch (SQLException broken) {
            sql.abort();
        }
    }

    /** Says goodbye on each connection. No other thread may be using them. */
    public void closeAll() {
        snapshotOfOpen().forEach(this::close);
    }

    public synchronized void abortAll() {
        aborted = true;
        open.forEach(Sql::abort);
    }

    private synchronized List<Sql> snapshotOfOpen() {
        return List.copyOf(open);
    }
}
