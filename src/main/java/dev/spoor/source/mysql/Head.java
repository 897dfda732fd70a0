package dev.spoor.source.mysql;

import dev.spoor.jdbc.Sql;
import dev.spoor.source.mysql.binlog.Gtids;
import dev.spoor.source.mysql.binlog.Location;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of the binlog.
 *
 * @param gtids all that the server has committed; null if it has none. On MySQL they may lag behind the location
 * @param onlyDatabases what binlog-do-db names
 * @param ignoredDatabases what binlog-ignore-db names
 */
record Head(Location location, @Nullable Gtids gtids, List<String> onlyDatabases, List<String> ignoredDatabases) {
    static Head read(Sql sql, Server server) throws SQLException {
        String state = server.isMariaDb() ? sql.text("SELECT @@global.gtid_binlog_state") : null;
        return sql.one(
                server.flavor().isMySqlSince(8, 2, 0) ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS",
                row -> new Head(
                        Location.of(row.getString(1), row.getLong(2)),
                        server.hasGtids()
                                ? Gtids.parse(state != null ? state : row.getString(5), server.isMariaDb())
                                : null,
                        names(row.getString(3)),
                        names(row.getString(4))));
    }

    private static List<String> names(String list) {
        return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
    }
}
