package dev.spoor.postgres;

import dev.spoor.change.Column;
import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A column as PostgreSQL's catalog has it.
 *
 * @param bareType the type without its length or precision
 * @param alwaysIdentity whether it is GENERATED ALWAYS AS IDENTITY, which no UPDATE can set
 * @param hasDefault whether an INSERT that leaves it out fills it
 */
public record Attribute(
        Column column, long typeOid, int typeModifier, String bareType, boolean alwaysIdentity, boolean hasDefault) {

    /** A number that changes with every ALTER of a column of the table {@code c}. */
    public static final String VERSION =
            "(SELECT coalesce(sum(xmin::text::bigint), 0) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0)";

    private static final String ATTRIBUTES = """
            SELECT attrelid, attname, atttypid, atttypmod, format_type(atttypid, atttypmod) AS declaration,
                   format_type(atttypid, -1) AS bare, attnotnull, attidentity = 'a' AS always,
                   atthasdef OR attidentity <> '' AS filled,
                   CASE WHEN attgenerated <> '' THEN (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
                                                       WHERE adrelid = attrelid AND adnum = attnum) END AS generated
              FROM pg_attribute WHERE attrelid = ANY (?::oid[]) AND attnum > 0 AND NOT attisdropped
             ORDER BY attrelid, attnum""";

    public String name() {
        return column.name();
    }

    /** The columns of each of the tables, in order. */
    public static Map<Long, List<Attribute>> of(Sql sql, Types types, Collection<Long> tables) throws SQLException {
        Map<Long, List<Attribute>> found = new HashMap<>();
        sql.list(
                ATTRIBUTES,
                row -> {
                    Column column = new Column(
                            row.getString("attname"),
                            types.of(row.getLong("atttypid"), row.getString("declaration")),
                            !row.getBoolean("attnotnull"),
                            row.getString("generated"));
                    return found.computeIfAbsent(row.getLong("attrelid"), table -> new ArrayList<>())
                            .add(new Attribute(
                                    column,
                                    row.getLong("atttypid"),
                                    row.getInt("atttypmod"),
                                    row.getString("bare"),
                                    row.getBoolean("always"),
                                    row.getBoolean("filled")));
                },
                tables.stream().mapToLong(Long::longValue).toArray());
        return found;
    }
}
