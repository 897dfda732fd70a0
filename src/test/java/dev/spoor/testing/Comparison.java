package dev.spoor.testing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compares the user tables of two databases by the exact text of their rows. Duplicates count, and order does not. */
final class Comparison {
    /** The tables in which exits keep their own records are named exit_*. */
    private static final String USER_TABLES = """
            select format('%I.%I', nspname, relname) from pg_class c join pg_namespace n on n.oid = relnamespace
            where relkind in ('r', 'p') and not relispartition and relname !~ '^(spoor|exit)_'
              and nspname !~ '^(pg_|information_schema$|spoor_)' order by 1""";

    private Comparison() {}

    /** The columns are the source's, by name: the target may have more, and in another order. */
    static List<String> of(Session source, Session target) {
        List<String> sourceTables = source.query(USER_TABLES);
        List<String> targetTables = target.query(USER_TABLES);
        List<String> differences = new ArrayList<>();
        for (String table : sourceTables) {
            differences.addAll(
                    targetTables.contains(table)
                            ? compare(table, source, target)
                            : List.of(table + " is only on the source"));
        }
        for (String table : targetTables) {
            if (!sourceTables.contains(table)) {
                differences.add(table + " is only on the target");
            }
        }
        return differences;
    }

    private static List<String> compare(String table, Session source, Session target) {
        List<String> columns = columnsOf(source, table);
        List<String> missing = without(columns, columnsOf(target, table));
        if (!missing.isEmpty()) {
            return List.of(table + " lacks the columns " + missing + " on the target");
        }
        Rows ours = Rows.of(source, table, columns);
        Rows theirs = Rows.of(target, table, columns);
        if (ours.digest().equals(theirs.digest())) {
            return List.of();
        }
        List<String> ourRows = ours.counted();
        List<String> theirRows = theirs.counted();
        return List.of("%s%s has on the source only %s, and on the target only %s"
                .formatted(table, columns, sample(without(ourRows, theirRows)), sample(without(theirRows, ourRows))));
    }

    private static List<String> columnsOf(Session session, String table) {
        return session.query("select quote_ident(attname) from pg_attribute where attrelid = " + regclass(table)
                + " and attnum > 0 and not attisdropped order by attnum");
    }

    private static String regclass(String table) {
        return "'" + table.replace("'", "''") + "'::regclass";
    }

    private static List<String> without(List<String> all, List<String> others) {
        Set<String> excluded = new HashSet<>(others);
        return all.stream().filter(each -> !excluded.contains(each)).toList();
    }

    private static String sample(List<String> rows) {
        return rows.size() <= 3 ? rows.toString() : rows.subList(0, 3) + " and " + (rows.size() - 3) + " more";
    }

    /** The subquery has the text of each row in its column r. */
    private record Rows(Session session, String from) {
        static Rows of(Session session, String table, List<String> columns) {
            boolean partitioned = session.query("select relkind from pg_class where oid = " + regclass(table))
                    .contains("p");
            return new Rows(
                    session,
                    "(select row(%s)::text r from %s %s) q"
                            .formatted(String.join(", ", columns), partitioned ? "" : "only", table));
        }

        List<String> digest() {
            return session.query("select count(*), sum(hashtextextended(r collate \"C\", 0)::numeric) from " + from);
        }

        List<String> counted() {
            return session.query("""
                    select count(*) || ' x ' || shown from (
                      select case when length(r) > 400 then left(r, 400) || '... md5 ' || md5(r) else r end collate "C" shown
                      from %s) s
                    group by shown order by shown""".formatted(from));
        }
    }
}
