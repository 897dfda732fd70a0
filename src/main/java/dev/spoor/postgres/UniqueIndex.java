package dev.spoor.postgres;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A unique index on plain columns that covers the whole table.
 *
 * @param replicaIdentity whether REPLICA IDENTITY USING INDEX names it
 */
public record UniqueIndex(List<String> columns, boolean primary, boolean replicaIdentity, boolean deferrable) {
    private static final String INDEXES = """
            SELECT indrelid, indisprimary, indisreplident, NOT indimmediate,
                   ARRAY(SELECT attname::text FROM unnest(indkey) WITH ORDINALITY k(number, place)
                           JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                          WHERE place <= indnkeyatts ORDER BY place)
              FROM pg_index WHERE indrelid = ANY (?::oid[])
               AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL ORDER BY indexrelid""";

    public static Map<Long, List<UniqueIndex>> of(Sql sql, Collection<Long> tables) throws SQLException {
        Map<Long, List<UniqueIndex>> found = new HashMap<>();
        sql.list(
                INDEXES,
                row -> found.computeIfAbsent(row.getLong(1), table -> new ArrayList<>())
                        .add(new UniqueIndex(
                                List.of((String[]) row.getArray(5).getArray()),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                row.getBoolean(4))),
                tables.stream().mapToLong(Long::longValue).toArray());
        return found;
    }
}
