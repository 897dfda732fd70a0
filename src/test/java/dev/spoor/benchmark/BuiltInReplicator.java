package dev.spoor.benchmark;

import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Unchecked;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * A subscription with PostgreSQL's defaults, so it commits asynchronously. The clock stops as soon as its last row is
 * visible: it is charged neither for flushing that row nor for reporting it.
 */
final class BuiltInReplicator implements Replicator {
    static final String NAME = "built_in";

    private final Database source;
    private final Database target;

    BuiltInReplicator(Database source, Database target) {
        this.source = source;
        this.target = target;

        target.sql(
                "create subscription %1$s connection 'host=127.0.0.1 port=%2$d dbname=%3$s user=postgres' publication %1$s"
                        .formatted(NAME, source.server().port(), source.name()));
        Await.until("the built-in's first copy", () -> {
            Unchecked.run(() -> Thread.sleep(100));
            return target.holds("bool_and(srsubstate = 'r') from pg_subscription_rel");
        });
        disable();
    }

    @Override
    public double drain(int lap) {
        double seconds = Unchecked.get(() -> {
            try (Connection connection = target.connect();
                    Statement statement = connection.createStatement();
                    PreparedStatement arrived = connection.prepareStatement("select from finish_line where lap = ?")) {
                arrived.setInt(1, lap);
                return Replicator.secondsOf(() -> Unchecked.run(() -> {
                    statement.execute("alter subscription " + NAME + " enable");
                    while (!findsARow(arrived)) {
                        Thread.sleep(10);
                    }
                }));
            }
        });
        disable();
        return seconds;
    }

    @Override
    public void close() {
        target.sql("drop subscription " + NAME);
    }

    private void disable() {
        target.sql("alter subscription " + NAME + " disable");
        Await.until(
                "the built-in to stop",
                () -> source.holds("not active from pg_replication_slots where slot_name = '" + NAME + "'"));
    }

    private static boolean findsARow(PreparedStatement query) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            return rows.next();
        }
    }
}
