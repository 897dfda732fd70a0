package dev.spoor.postgres;

import dev.spoor.change.Counter;
import dev.spoor.change.Counter.Level;
import dev.spoor.change.Counter.Use;
import dev.spoor.jdbc.Database;
import dev.spoor.jdbc.Sql;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A database's sequences. The log has none of their changes. */
public final class Sequences {
    /** Each takes a lock until the transaction ends. */
    private static final int READ_AT_ONCE = 200;

    /** Delivery waits meanwhile, and DDL may hold a sequence for long. */
    private static final String PATIENCE = "1s";

    private static final String ALL = """
            SELECT n.nspname, c.relname, n.nspname = current_schema(), s.seqincrement > 0,
                has_schema_privilege(n.oid, 'USAGE') AND has_sequence_privilege(s.seqrelid, 'SELECT'),
                ARRAY(SELECT ARRAY[un.nspname, t.relname, a.attname]::text[]
                    FROM (SELECT refobjid, refobjsubid FROM pg_depend
                            WHERE classid = 'pg_class'::regclass AND objid = c.oid
                                AND refclassid = 'pg_class'::regclass AND deptype IN ('a', 'i')
                        UNION SELECT adrelid, adnum FROM pg_depend JOIN pg_attrdef d ON d.oid = objid
                            WHERE refclassid = 'pg_class'::regclass AND refobjid = c.oid
                                AND classid = 'pg_attrdef'::regclass) u (rel, col)
                    JOIN pg_attribute a ON a.attrelid = u.rel AND a.attnum = u.col
                    JOIN pg_class t ON t.oid = u.rel
                    JOIN pg_namespace un ON un.oid = t.relnamespace)
            FROM pg_sequence s JOIN pg_class c ON c.oid = s.seqrelid JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relpersistence <> 't' AND NOT starts_with(c.relname, 'spoor_') AND NOT starts_with(n.nspname, 'spoor_')
            """;

    private record Listed(
            String schema, String name, boolean inDefaultSchema, boolean ascending, boolean readable, List<Use> uses) {
        String quoted() {
            return Quote.name(schema, name);
        }
    }

    private Sequences() {}

    /** In a session of its own. */
    public static List<Counter> of(Database database) {
        Sessions sessions = new Sessions(database);
        try {
            return read(sessions.open(Map.of("lock_timeout", PATIENCE)));
        } catch (SQLException failure) {
            throw database.explain(failure);
        } finally {
            sessions.closeAll();
        }
    }

    /** For a session without auto-commit, it commits. */
    public static List<Counter> read(Sql sql) throws SQLException {
        List<Listed> all = sql.list(ALL, Sequences::listed);
        List<String> readable =
                all.stream().filter(Listed::readable).map(Listed::quoted).toList();
        Map<String, Level> levels = new HashMap<>();
        for (int from = 0; from < readable.size(); from += READ_AT_ONCE) {
            limitWaits(sql);
            // The view pg_sequences has no value for a sequence that was restarted and not used since.
            sql.list(
                            readable.subList(from, Math.min(readable.size(), from + READ_AT_ONCE)).stream()
                                    .map(name -> "SELECT " + Quote.text(name) + ", last_value, is_called FROM " + name)
                                    .collect(Collectors.joining(" UNION ALL ")),
                            row -> Map.entry(
                                    row.getString(1), new Level(BigInteger.valueOf(row.getLong(2)), row.getBoolean(3))))
                    .forEach(entry -> levels.put(entry.getKey(), entry.getValue()));
            if (!sql.connection().getAutoCommit()) {
                sql.connection().commit();
            }
        }
        return all.stream()
                .map(each -> new Counter(
                        each.schema,
                        each.name,
                        each.inDefaultSchema,
                        true,
                        each.uses,
                        each.ascending,
                        levels.get(each.quoted())))
                .toList();
    }

    /** Looks once more as it sets it, since the application may be using it by now. */
    public static void raise(Sql sql, Counter sequence, Level level) throws SQLException {
        String name = Quote.name(sequence.schema(), sequence.name());
        limitWaits(sql);
        sql.execute("SELECT setval(" + Quote.text(name) + ", " + level.value() + ", " + level.given() + ") FROM " + name
                + (sequence.ascending()
                        ? " WHERE last_value::numeric + is_called::int < "
                        : " WHERE last_value::numeric - is_called::int > ")
                + level.next(sequence.ascending()));
    }

    private static void limitWaits(Sql sql) throws SQLException {
        if (!sql.connection().getAutoCommit()) {
            sql.execute("SET LOCAL lock_timeout = " + Quote.text(PATIENCE));
        }
    }

    private static Listed listed(ResultSet row) throws SQLException {
        List<Use> uses = new ArrayList<>();
        for (Object use : (Object[]) row.getArray(6).getArray()) {
            String[] names = (String[]) use;
            uses.add(new Use(names[0], names[1], names[2]));
        }
        return new Listed(
                row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4), row.getBoolean(5), uses);
    }
}
