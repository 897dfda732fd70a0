package dev.spoor.scenario;

import dev.spoor.testing.Await;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;

/** Two tables on the source, and a route that polls them and has not run yet. */
abstract class PolledDatabases extends TwoDatabases {
    final String schema = "spoor_dstime_" + source.name();
    final String markers = schema + ".spoor_marker";

    @BeforeEach
    void createTables() {
        source.sql("""
                create table patient(id int primary key, name text); create table ward(id serial primary key);
                insert into patient values (1, 'a'), (2, 'b'), (3, 'c')""");
        replication.polling();
    }

    String markersLeft() {
        return source.value("select count(*) from " + markers + " where tag > 0");
    }

    /** Begins a transaction on the source. The caller commits it. */
    Connection begin(String statements) throws SQLException {
        Connection connection = source.connect();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
        return connection;
    }

    void awaitOnTarget(String condition) {
        Await.until(() -> condition + " in " + replication.status(), () -> target.holds(condition));
    }
}
