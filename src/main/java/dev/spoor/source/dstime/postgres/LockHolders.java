package dev.spoor.source.dstime.postgres;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.Set;

/** The transactions that have a table, or a partition of it, locked. A vacuum is not among them: it gives way to a wait. */
final class LockHolders {
    private static final String QUERY = """
            SELECT virtualtransaction FROM pg_locks, to_regclass(?) root
             WHERE granted AND pid IS DISTINCT FROM pg_backend_pid() AND mode <> ALL (?)
               AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
               AND (relation = root OR relation IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = root))""";

    private LockHolders() {}

    /** Those that keep a trigger from being created. */
    static Set<String> writing(Sql sql, String table) throws SQLException {
        return except(sql, table, "ShareUpdateExclusiveLock", "AccessShareLock", "RowShareLock");
    }

    /** Those that keep one from being dropped. */
    static Set<String> using(Sql sql, String table) throws SQLException {
        return except(sql, table, "ShareUpdateExclusiveLock");
    }

    private static Set<String> except(Sql sql, String table, String... modes) throws SQLException {
        return Set.copyOf(sql.list(QUERY, row -> row.getString(1), table, modes));
    }
}
