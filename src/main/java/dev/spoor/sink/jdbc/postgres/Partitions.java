package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Alteration.Partition;
import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.postgres.Quote;
import dev.spoor.postgres.Relation;
import dev.spoor.sink.jdbc.TargetTable;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table that is partitioned by the source's key in step with the source's partitions. Its bounds may be its own all
 * the same, which only the server can judge, so each statement is tried first.
 */
final class Partitions {
    private static final String MEMBER = """
            SELECT c.oid::regclass::text, t.parentrelid::text, %s FROM pg_partition_tree(?::oid) t
              JOIN pg_class c ON c.oid = t.relid WHERE c.oid = to_regclass(?)""".formatted(Relation.PARTITION_KEY);

    /** Leaves room for a suffix, also where each character takes four bytes. */
    private static final int STEM = 13;

    private record Member(String name, @Nullable String parent, String key) {}

    private final Sql sql;
    private final Creator creator;
    private final TargetTable table;
    private final String schema;

    Partitions(Sql sql, Creator creator, TargetTable table, String schema) {
        this.sql = sql;
        this.creator = creator;
        this.table = table;
        this.schema = schema;
    }

    List<String> detach(Partition partition, boolean empties) throws SQLException {
        Member member = find(quoted(partition.name()));
        if (member == null || member.parent == null || !isKeyedBy(find(table.quoted()), partition)) {
            return List.of();
        }
        String detach = "ALTER TABLE " + member.parent + " DETACH PARTITION " + member.name;
        return firstThatWorks(List.of(empties ? List.of("DELETE FROM " + member.name, detach) : List.of(detach)));
    }

    List<String> attach(Partition partition, boolean takesRows) throws SQLException {
        String name = quoted(partition.name());
        Member parent = find(partition.parent() == null ? table.quoted() : quoted(partition.parent()));
        if (parent == null || !isKeyedBy(parent, partition) || find(name) != null) {
            return List.of();
        }
        if (sql.holds("SELECT to_regclass(?) IS NULL", name)) {
            return firstThatWorks(List.of(create(partition.name(), parent, partition)));
        }
        List<List<String>> ways = new ArrayList<>();
        if (takesRows || isEmpty(name)) {
            ways.add(List.of("ALTER TABLE " + parent.name + " ATTACH PARTITION " + name + " " + partition.bounds()));
        }
        String other = StringUtils.left(partition.name().name(), STEM) + "_"
                + Integer.toHexString((name + partition.bounds()).hashCode());
        ways.add(create(new Partition.Name(partition.name().schema(), other), parent, partition));
        return firstThatWorks(ways);
    }

    private List<String> create(Partition.Name name, Member parent, Partition partition) throws SQLException {
        String create = "CREATE TABLE " + quoted(name) + " PARTITION OF " + parent.name + " " + partition.bounds()
                + (partition.key().isEmpty() ? "" : " PARTITION BY " + partition.key());
        return Stream.concat(creator.statementsFor(schemaOf(name)).stream(), Stream.of(create))
                .toList();
    }

    private boolean isEmpty(String name) throws SQLException {
        return sql.holds("SELECT has_table_privilege(?, 'SELECT') AND NOT row_security_active(?)", name, name)
                && !sql.holds("SELECT true FROM " + name + " LIMIT 1");
    }

    private List<String> firstThatWorks(List<List<String>> ways) throws SQLException {
        for (List<String> statements : ways) {
            if (works(statements)) {
                return statements;
            }
        }
        return List.of();
    }

    private boolean works(List<String> statements) throws SQLException {
        Savepoint before = sql.connection().setSavepoint();
        boolean works = true;
        try {
            for (String statement : statements) {
                sql.execute(statement);
            }
        } catch (SQLException refused) {
            if (SqlFailures.passes(refused)) {
                throw refused;
            }
            works = false;
        }
        sql.connection().rollback(before);
        sql.connection().releaseSavepoint(before);
        return works;
    }

    private static boolean isKeyedBy(@Nullable Member parent, Partition partition) {
        return parent != null && !parent.key.isEmpty() && parent.key.equals(partition.parentKey());
    }

    private @Nullable Member find(String quoted) throws SQLException {
        return sql.first(
                MEMBER,
                row -> new Member(row.getString(1), row.getString(2), row.getString(3)),
                TableFacts.of(table).oid(),
                quoted);
    }

    private String quoted(Partition.Name name) {
        return Quote.name(schemaOf(name), name.name());
    }

    private String schemaOf(Partition.Name name) {
        return name.schema().isEmpty() ? schema : name.schema();
    }
}
