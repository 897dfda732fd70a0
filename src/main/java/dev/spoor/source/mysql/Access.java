package dev.spoor.source.mysql;

import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.mysql.Quote;
import dev.spoor.source.mysql.statement.Name;
import java.sql.SQLException;

/**
 * The source, as one attempt or one check has it.
 *
 * @param control for small queries
 */
record Access(MySqlOptions options, Sessions sessions, Sql control, Server server) {
    static Access open(MySqlOptions options, Sessions sessions) throws SQLException {
        Sql control = sessions.open();
        return new Access(options, sessions, control, Server.read(control));
    }

    String place() {
        return options.place();
    }

    long serverId() {
        return options.serverIdIn(server.database());
    }

    Head head() throws SQLException {
        return Head.read(control, server);
    }

    SourceCatalog catalog() throws SQLException {
        return SourceCatalog.read(control, server, options);
    }

    /** DDL is logged a moment before the catalog shows it. This waits for its lock. */
    void awaitDdlOn(Name table) throws SQLException {
        errorOf("SHOW CREATE TABLE " + Quote.name(table.database(), table.name()));
    }

    /** The number of the server's error for a statement; 0 if it runs. A failure that passes is thrown. */
    int errorOf(String statement) throws SQLException {
        try {
            control.execute(statement);
            return 0;
        } catch (SQLException failure) {
            if (SqlFailures.passes(failure)) {
                throw failure;
            }
            return failure.getErrorCode();
        }
    }
}
