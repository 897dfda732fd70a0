package dev.spoor.sink.jdbc.postgres;

import dev.spoor.jdbc.Database;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Connections;
import dev.spoor.sink.jdbc.Dialect;
import dev.spoor.sink.jdbc.Target;
import java.sql.SQLException;
import java.util.Map;

/** PostgreSQL as a target. */
public final class PostgresDialect implements Dialect {
    @Override
    public String protocol() {
        return Connections.PROTOCOL;
    }

    @Override
    public Target connect(Database database) throws SQLException {
        Sql sql = Connections.open(database, Map.of());
        try {
            return new PostgresTarget(database.place(), new TargetSession(sql));
        } catch (SQLException | RuntimeException failure) {
            // A pool must not get a half-changed session back.
            sql.abort();
            sql.connection().close();
            throw failure;
        }
    }
}
