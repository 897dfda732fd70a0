package dev.spoor.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** One database of a test server. Each call has a session of its own, as the superuser. */
public record Database(Postgres server, String name) implements AutoCloseable {
    /** Whatever a test sets on its database, values are written and read back in one form. */
    private static final String OUTPUT_SETTINGS = """
            set DateStyle = 'ISO, MDY'; set IntervalStyle = postgres; set TimeZone = UTC; set extra_float_digits = 3;
            set bytea_output = hex; set lc_monetary = 'C'""";

    /** The JDBC URL, with the superuser in it. */
    public String url() {
        return url("postgres");
    }

    public String url(String user) {
        return url(server.port(), user);
    }

    /** The URL through another port, which is a proxy's. */
    public String url(int port, String user) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + name + "?user=" + user;
    }

    public Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection(url() + "&preferQueryMode=simple");
        try (Statement statement = connection.createStatement()) {
            statement.execute(OUTPUT_SETTINGS);
        }
        return connection;
    }

    /** Runs a script as psql would: each statement commits by itself, unless it is between BEGIN and COMMIT. */
    public void sql(String script) {
        query(script);
    }

    /** Runs a script and gives the rows of its last statement, with | between values and NULL for null. */
    public List<String> query(String script) {
        try (Session session = new Session(this)) {
            return session.query(script);
        }
    }

    /** The one row of a query. */
    public String value(String query) {
        List<String> rows = query(query);
        if (rows.size() != 1) {
            throw new AssertionError("Expected one row of " + query + ", but got " + rows);
        }
        return rows.get(0);
    }

    /** Whether a boolean SQL expression is true. */
    public boolean holds(String condition) {
        return value("select " + condition).equals("t");
    }

    /** A sentence for each user table that is not the same in the other database. Empty if all are equal. */
    public List<String> differencesFrom(Database other) {
        try (Session ours = new Session(this);
                Session theirs = new Session(other)) {
            return Comparison.of(ours, theirs);
        }
    }

    /** The names of this database's replication slots. */
    public List<String> slots() {
        return query("select slot_name from pg_replication_slots where database = current_database() order by 1");
    }

    /** Drops the database with its sessions and slots. */
    @Override
    public void close() {
        Database maintenance = server.maintenance();
        Await.until(
                "the slots of " + name + " to be released",
                () -> maintenance
                        .query("select pg_terminate_backend(active_pid) from pg_replication_slots"
                                + " where active and database = '" + name + "'")
                        .isEmpty());
        maintenance.sql("drop database if exists " + name + " with (force)");
    }
}
