package dev.spoor.source.dstime.postgres;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.List;

/**
 * How much of the subscription's schema there is, and what this user may do about it.
 *
 * @param managed whether the user owns the schema and all in it, or may create it
 * @param consumable whether the user may remove markers, plant canaries and keep the ledger
 * @param tags those that have a function
 */
record Installation(
        String user,
        String database,
        boolean standby,
        boolean hasSchema,
        boolean hasTables,
        boolean managed,
        boolean readable,
        boolean consumable,
        List<Long> tags) {

    private static final String QUERY = """
            WITH n AS (SELECT oid, nspowner FROM pg_namespace WHERE nspname = ?),
                 c AS (SELECT oid, relowner FROM pg_class WHERE relnamespace = (SELECT oid FROM n)
                          AND relname IN ('spoor_marker', 'spoor_ledger')),
                 p AS (SELECT proname, proowner FROM pg_proc WHERE pronamespace = (SELECT oid FROM n)
                          AND proname ~ '^spoor_mark_[0-9]+$')
            SELECT current_user, current_database(), pg_is_in_recovery(), EXISTS (TABLE n), (SELECT count(*) FROM c) = 2,
                   coalesce((SELECT bool_and(pg_has_role(owner, 'USAGE')) FROM (
                               SELECT nspowner FROM n UNION SELECT relowner FROM c UNION SELECT proowner FROM p) o(owner)),
                            has_database_privilege(current_database(), 'CREATE')),
                   (SELECT bool_and(has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT'))
                      FROM n, c),
                   ARRAY(SELECT split_part(proname, '_', 3)::bigint FROM p),
                   (SELECT bool_and(has_table_privilege(oid, 'INSERT') AND has_table_privilege(oid, 'DELETE')) FROM c)""";

    boolean plantsCanaries() {
        return managed || consumable;
    }

    static Installation read(Sql sql, MarkerSchema schema) throws SQLException {
        return sql.one(
                QUERY,
                row -> new Installation(
                        row.getString(1),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getBoolean(6),
                        row.getBoolean(7),
                        row.getBoolean(7) && row.getBoolean(9),
                        List.of((Long[]) row.getArray(8).getArray())),
                schema.name());
    }
}
