package dev.spoor.sink.jdbc.mysql;

import dev.spoor.mysql.Connections;
import dev.spoor.sink.jdbc.Dialect;
import dev.spoor.sink.jdbc.JdbcOptions;
import dev.spoor.sink.jdbc.Target;
import java.sql.SQLException;
import java.util.List;

/** MySQL and MariaDB as targets. */
public final class MySqlDialect implements Dialect {
    @Override
    public List<String> protocols() {
        return Connections.PROTOCOLS;
    }

    @Override
    public Target connect(JdbcOptions options) throws SQLException {
        return TargetSession.open(options.database(), session -> new MySqlTarget(options, session));
    }
}
