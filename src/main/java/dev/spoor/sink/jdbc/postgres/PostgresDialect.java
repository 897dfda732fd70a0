package dev.spoor.sink.jdbc.postgres;

import dev.spoor.jdbc.Database;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Connections;
import dev.spoor.sink.jdbc.Dialect;
import dev.spoor.sink.jdbc.JdbcOptions;
import dev.spoor.sink.jdbc.Target;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** PostgreSQL as a target. */
public final class PostgresDialect implements Dialect {
    @Override
    public List<String> protocols() {
        return List.of(Connections.PROTOCOL);
    }

    @Override
    public Target connect(JdbcOptions options) throws SQLException {
        Database database = options.database();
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
