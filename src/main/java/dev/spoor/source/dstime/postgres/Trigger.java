package dev.spoor.source.dstime.postgres;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A trigger of any DSTIME subscription.
 *
 * @param schema that of its function
 * @param version changes when it is made anew, disabled or enabled, and with its function's body
 */
record Trigger(long relation, String name, String schema, boolean firesAlways, long version) {
    private static final String ALL = """
            SELECT tgrelid, tgname, nspname, tgenabled = 'A', t.oid::bigint + t.xmin::text::bigint + abs(hashtext(prosrc)::bigint)
              FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid JOIN pg_namespace n ON n.oid = pronamespace
             WHERE starts_with(nspname, ?)""";

    static Map<Long, List<Trigger>> byRelation(Sql sql) throws SQLException {
        return sql
                .list(
                        ALL,
                        row -> new Trigger(
                                row.getLong(1), row.getString(2), row.getString(3), row.getBoolean(4), row.getLong(5)),
                        MarkerSchema.PREFIX)
                .stream()
                .collect(Collectors.groupingBy(Trigger::relation));
    }
}
