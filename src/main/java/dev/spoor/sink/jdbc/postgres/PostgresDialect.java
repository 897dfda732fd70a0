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

/** PostgreSQL as a target, and KingbaseES, which descends from it but has a driver and version numbers of its own. */
public final class PostgresDialect implements Dialect {
    private static final String KINGBASE = "jdbc:kingbase8:";

    @Override
    public List<String> protocols() {
        return List.of(Connections.PROTOCOL, KINGBASE);
    }

    @Override
    public Target connect(JdbcOptions options) throws SQLException {
        Database database = options.database();
        boolean pgjdbc = !database.protocol().equals(KINGBASE);
        Sql sql = pgjdbc ? Connections.open(database, Map.of()) : new Sql(database.connect(Map.of()));
        try {
            return new PostgresTarget(
                    database.place(),
                    new TargetSession(sql, pgjdbc ? new PgJdbc(sql) : new PlainJdbc(sql), database.isPool()));
        } catch (SQLException | RuntimeException failure) {
            // A pool must not get a half-changed session back.
            sql.discard();
            throw failure;
        }
    }
}
