package dev.spoor.sink.jdbc.postgres;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A borrowed session as it came. It goes by the server's own lists, so it also takes back what exits and triggers left. */
final class FoundSession {
    /** A statement for each setting that was made in the session, which makes it again. */
    private static final String SETTINGS = """
            SELECT format('SELECT set_config(%L, %L, false)', name, current_setting(name))
            FROM (SELECT 'role' UNION ALL SELECT name FROM pg_settings WHERE source = 'session') made(name)""";

    /** A statement for each thing that the session holds, which removes it. */
    private static final String HOLDINGS = """
            SELECT 'RESET ' || name FROM pg_settings WHERE source = 'session'
            UNION ALL SELECT format('CLOSE %I', name) FROM pg_cursors WHERE is_holdable
            UNION ALL SELECT format('DEALLOCATE %I', name) FROM pg_prepared_statements WHERE from_sql
            UNION ALL SELECT format('UNLISTEN %I', channel) FROM pg_listening_channels() channel
            UNION ALL SELECT format('SELECT pg_advisory_unlock%s(%s)', CASE mode WHEN 'ShareLock' THEN '_shared' END,
                CASE objsubid WHEN 1 THEN (classid::bigint << 32 | objid::bigint)::text
                  ELSE classid::int || ', ' || objid::int END)
              FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
            UNION ALL SELECT format('DROP %s IF EXISTS %s CASCADE', it.type, it.identity)
              FROM pg_depend, pg_identify_object(classid, objid, 0) it
              WHERE refclassid = 'pg_namespace'::regclass AND refobjid = pg_my_temp_schema()""";

    /** A lock goes only once it is released as often as it was taken. Beyond this, a new session is cheaper. */
    private static final int MOST_ROUNDS = 10;

    private final Sql sql;
    private final List<String> settings;
    private final List<String> holdings;

    FoundSession(Sql sql) throws SQLException {
        this.sql = sql;
        settings = statements(SETTINGS);
        holdings = statements(HOLDINGS);
    }

    /** Outside any transaction. It fails if the session does not become what it was. */
    void restore() throws SQLException {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            List<String> due = new ArrayList<>(settings);
            due.removeAll(statements(SETTINGS));
            statements(HOLDINGS).stream()
                    .filter(held -> !holdings.contains(held))
                    .forEach(due::add);
            if (due.isEmpty()) {
                // The plans of functions and foreign keys were made under Spoor's planner settings.
                sql.execute("DISCARD PLANS");
                return;
            }
            sql.execute(String.join("; ", due));
        }
        throw new SQLException("The session cannot be put back as it was");
    }

    private List<String> statements(String query) throws SQLException {
        return sql.list(query, row -> row.getString(1));
    }
}
