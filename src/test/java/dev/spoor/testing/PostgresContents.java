package dev.spoor.testing;

import java.util.List;

/** Rows in PostgreSQL's own exact text, to compare with another PostgreSQL. */
record PostgresContents(Session session) implements Contents {
    @Override
    public List<String> tables() {
        return session.query("""
                select format('%I.%I', nspname, relname) from pg_class c join pg_namespace n on n.oid = relnamespace
                where relkind in ('r', 'p') and not relispartition and relname !~ '^(spoor|exit)_'
                  and nspname !~ '^(pg_|information_schema$|spoor_)' order by 1""");
    }

    @Override
    public List<String> columnsOf(String table) {
        return session.query("select quote_ident(attname) from pg_attribute where attrelid = " + regclass(table)
                + " and attnum > 0 and not attisdropped order by attnum");
    }

    @Override
    public List<String> digest(String table, List<String> columns) {
        return session.query(
                "select count(*), sum(hashtextextended(r collate \"C\", 0)::numeric) from " + rows(table, columns));
    }

    @Override
    public List<String> counted(String table, List<String> columns) {
        return session.query("""
                select count(*) || ' x ' || shown from (
                  select case when length(r) > 400 then left(r, 400) || '... md5 ' || md5(r) else r end collate "C" shown
                  from %s) s
                group by shown order by shown""".formatted(rows(table, columns)));
    }

    /** A subquery with the text of each row in its column r. */
    private String rows(String table, List<String> columns) {
        boolean partitioned = session.query("select relkind from pg_class where oid = " + regclass(table))
                .contains("p");
        return "(select row(%s)::text r from %s %s) q"
                .formatted(String.join(", ", columns), partitioned ? "" : "only", table);
    }

    private static String regclass(String table) {
        return "'" + table.replace("'", "''") + "'::regclass";
    }
}
