package dev.spoor.mysql;

import dev.spoor.change.Counter;
import dev.spoor.change.Counter.Level;
import dev.spoor.change.Counter.Use;
import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Auto-increment counters, and MariaDB's sequences. */
public final class Counters {
    private Counters() {}

    /** A sequence shows only which values it has cached, so its level is known only to lie between two ends. */
    public enum Estimate {
        LOW,
        HIGH
    }

    public static List<Counter> in(Sql sql, Flavor flavor, Set<String> databases, Estimate estimate)
            throws SQLException {
        // MySQL would answer from statistics that are up to a day old.
        Map<String, String> before =
                Connections.set(sql, flavor.isMariaDb() ? Map.of() : Map.of("information_schema_stats_expiry", "0"));
        try {
            List<Counter> counters = new ArrayList<>();
            for (String database : databases) {
                boolean isDefault = sql.holds("SELECT database() = ?", database);
                addAutoIncrements(sql, database, isDefault, counters);
                if (flavor.isMariaDb()) {
                    addSequences(sql, database, isDefault, estimate, counters);
                }
            }
            return counters;
        } finally {
            Connections.set(sql, before);
        }
    }

    /** The statement that brings it up to the level. For a table it is DDL. */
    public static String raising(Counter counter, Level level) {
        String name = Quote.name(counter.schema(), counter.name());
        return counter.isSequence()
                ? "SELECT SETVAL(" + name + ", " + level.value() + ", " + (level.given() ? 1 : 0) + ")"
                : "ALTER TABLE " + name + " AUTO_INCREMENT = " + level.next(true);
    }

    private static void addAutoIncrements(Sql sql, String database, boolean isDefault, List<Counter> counters)
            throws SQLException {
        List<Use> uses = sql.list(
                "SELECT table_name, column_name FROM information_schema.columns"
                        + " WHERE table_schema = ? AND extra LIKE '%auto_increment%'",
                row -> new Use(database, row.getString(1), row.getString(2)), database);
        if (uses.isEmpty()) {
            return;
        }
        Map<String, BigInteger> next = new HashMap<>();
        sql.list(
                        "SELECT table_name, auto_increment FROM information_schema.tables"
                                + " WHERE table_schema = ? AND auto_increment > 0",
                        row -> Map.entry(row.getString(1), new BigInteger(row.getString(2))),
                        database)
                .forEach(entry -> next.put(entry.getKey(), entry.getValue()));
        for (Use use : uses) {
            BigInteger last = next.getOrDefault(use.table(), BigInteger.ONE).subtract(BigInteger.ONE);
            Level level = last.signum() > 0 ? new Level(last, true) : new Level(BigInteger.ONE, false);
            counters.add(new Counter(database, use.table(), isDefault, false, List.of(use), true, level));
        }
    }

    private static void addSequences(
            Sql sql, String database, boolean isDefault, Estimate estimate, List<Counter> counters)
            throws SQLException {
        for (String name : sql.list(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_type = 'SEQUENCE'",
                row -> row.getString(1),
                database)) {
            try {
                counters.add(sql.one(
                        "SELECT next_not_cached_value"
                                + (estimate == Estimate.LOW ? " - CAST(cache_size AS DECIMAL(20)) * increment" : "")
                                + ", increment >= 0 FROM " + Quote.name(database, name),
                        row -> new Counter(
                                database,
                                name,
                                isDefault,
                                true,
                                List.of(),
                                row.getBoolean(2),
                                new Level(new BigInteger(row.getString(1)), false))));
            } catch (SQLException failure) {
                if (SqlFailures.passes(failure)) {
                    throw failure;
                }
                counters.add(new Counter(database, name, isDefault, true, List.of(), true, null));
            }
        }
    }
}
