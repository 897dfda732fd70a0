package dev.spoor.sink.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.postgres.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that Spoor changes in a target's session. A borrowed connection goes back as it came. */
final class TargetSession {
    /**
     * Left alone, the planner joins a batch to a table by reading all of the table. With these, it looks each key up,
     * and plans each statement once.
     */
    static final Map<String, String> PLANNER = Map.of(
            "enable_seqscan", "off",
            "enable_hashjoin", "off",
            "enable_mergejoin", "off",
            "enable_bitmapscan", "off",
            "enable_memoize", "off",
            "plan_cache_mode", "force_generic_plan");

    static final String ROLE = "session_replication_role";

    private final Sql sql;
    private final Client client;
    private final boolean autoCommit;
    private final boolean replica;
    private final @Nullable FoundSession asBorrowed;
    private final Map<String, String> found = new HashMap<>();
    private final List<String> locks = new ArrayList<>();
    private final Map<String, String> prepared = new HashMap<>();
    private final Map<String, String> functions = new HashMap<>();

    TargetSession(Sql sql, Client client, boolean borrowed) throws SQLException {
        this.client = client;
        this.sql = sql;
        autoCommit = sql.connection().getAutoCommit();
        sql.connection().setAutoCommit(true);
        asBorrowed = borrowed ? new FoundSession(sql) : null;
        Map<String, String> settings = new HashMap<>(PLANNER);
        // KingbaseES would make NULL of an empty text.
        settings.put("ora_input_emptystr_isnull", "off");
        // The source is told to forget what is committed here, so a commit must be on disk.
        if (sql.holds("SELECT current_setting('synchronous_commit') = 'off'")) {
            settings.put("synchronous_commit", "local");
        }
        found.putAll(Connections.configure(sql, settings));
        replica = becomeReplica();
        sql.connection().setAutoCommit(false);
    }

    Sql sql() {
        return sql;
    }

    Client client() {
        return client;
    }

    /** Whether the server has that setting of {@link #PLANNER}. */
    boolean has(String setting) {
        return found.containsKey(setting);
    }

    /** Whether ordinary triggers, rules and foreign keys are off. */
    boolean isReplica() {
        return replica;
    }

    /** A setting as it was before Spoor changed it. */
    String found(String setting) {
        return requireNonNull(found.get(setting));
    }

    boolean tryLock(String name) throws SQLException {
        return Connections.tryLock(sql, name) && locks.add(name);
    }

    /** Prepares a statement whose parameters are all text, once, and returns its name. It outlives a rollback. */
    String prepare(String statement, int parameters) throws SQLException {
        String name = prepared.get(statement);
        if (name == null) {
            name = "spoor_" + prepared.size();
            String types = parameters == 0 ? "" : "(text" + ", text".repeat(parameters - 1) + ")";
            sql.execute("PREPARE " + name + types + " AS " + statement);
            prepared.put(statement, name);
        }
        return name;
    }

    /**
     * Makes a temporary function of that definition, unless there is one, and returns its name. A rollback may have taken
     * it away, and to make it for each use would have the server plan all statements anew.
     */
    String function(String definition) throws SQLException {
        String name = functions.computeIfAbsent(definition, first -> "pg_temp.spoor_calls_" + functions.size());
        if (sql.holds("SELECT to_regproc(?) IS NULL", name)) {
            sql.execute("CREATE FUNCTION " + name + definition);
        }
        return name;
    }

    void close() {
        sql.closeAfter(this::restore, false);
    }

    private void restore() throws SQLException {
        Connection connection = sql.connection();
        connection.rollback();
        connection.setAutoCommit(true);
        // The server would free them only a moment after the close, when the next attempt may have asked already.
        for (String lock : locks) {
            Connections.unlock(sql, lock);
        }
        if (asBorrowed != null) {
            asBorrowed.restore();
        }
        connection.setAutoCommit(autoCommit);
    }

    private boolean becomeReplica() throws SQLException {
        if (sql.holds("SELECT current_setting('session_replication_role') = 'replica'")) {
            return true;
        }
        try {
            found.putAll(Connections.set(sql, Map.of(ROLE, "replica")));
            return true;
        } catch (SQLException refused) {
            if (SqlFailures.passes(refused)) {
                throw refused;
            }
            // That matters only for a table with triggers or foreign keys, and is found when one is described.
            return false;
        }
    }
}
