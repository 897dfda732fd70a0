package dev.spoor.postgres;

import dev.spoor.change.TablePatterns;
import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of a source that some patterns choose. */
public final class SourceTables {
    private final List<Relation> relations;
    private final Map<String, SourceTable> tables = new LinkedHashMap<>();
    private final Map<Long, SourceTable> byRelation = new HashMap<>();
    private final Map<List<Object>, String> fills = new HashMap<>();

    /** Whether a statement failed on a table, column, schema or other object that has come or gone meanwhile. */
    public static boolean showOutdated(SQLException failure) {
        return List.of("42P01", "42703", "3F000", "42704", "42710").contains(String.valueOf(failure.getSQLState()));
    }

    /**
     * Reads them, in a transaction that has one snapshot.
     *
     * @param publication the one that {@link Relation#membership} is about; empty for none
     */
    public SourceTables(Sql sql, TablePatterns patterns, String publication) throws SQLException {
        relations = sql.list(Relation.ALL, Relation::read, publication);
        Map<Long, List<Relation>> partitions = relations.stream().collect(Collectors.groupingBy(Relation::parent));
        List<List<Relation>> trees = new ArrayList<>();
        select(0, patterns, partitions, trees);

        List<Long> roots = trees.stream().map(tree -> tree.get(0).oid()).toList();
        Map<Long, List<Attribute>> attributes = Attribute.of(sql, new Types(sql), roots);
        Map<Long, List<UniqueIndex>> indexes = UniqueIndex.of(
                sql, trees.stream().flatMap(List::stream).map(Relation::oid).toList());
        sql.list(
                "SELECT attrelid, attname, array_to_string(attmissingval, '') FROM pg_attribute WHERE atthasmissing AND NOT attisdropped",
                row -> Optional.ofNullable(fills.put(List.of(row.getLong(1), row.getString(2)), row.getString(3))));
        String defaultSchema = sql.text("SELECT coalesce(current_schema(), '')");
        for (List<Relation> tree : trees) {
            Relation root = tree.get(0);
            SourceTable table = SourceTable.of(
                    tree,
                    root.schema().equals(defaultSchema),
                    attributes.getOrDefault(root.oid(), List.of()),
                    indexes,
                    sql.connection().getMetaData().getDatabaseMajorVersion());
            tables.put(table.table().id(), table);
            tree.forEach(relation -> byRelation.put(relation.oid(), table));
        }
    }

    /** A partition is a table of its own only where the patterns match it and not the table that it is part of. */
    private static void select(
            long parent, TablePatterns patterns, Map<Long, List<Relation>> partitions, List<List<Relation>> trees) {
        for (Relation relation : partitions.getOrDefault(parent, List.of())) {
            if (relation.isSpoorsOwn()) {
                continue;
            }
            if (patterns.matches(relation.schema(), relation.name())) {
                List<Relation> tree = new ArrayList<>(List.of(relation));
                for (int i = 0; i < tree.size(); i++) {
                    tree.addAll(partitions.getOrDefault(tree.get(i).oid(), List.of()));
                }
                trees.add(tree);
            } else {
                select(relation.oid(), patterns, partitions, trees);
            }
        }
    }

    /** Every user table of the database, chosen or not. */
    public List<Relation> relations() {
        return relations;
    }

    public Collection<SourceTable> all() {
        return tables.values();
    }

    public @Nullable SourceTable withId(String id) {
        return tables.get(id);
    }

    /** What the rows from before a column was added have in it, until the relation is rewritten. */
    public @Nullable String fillOf(long relation, String column) {
        return fills.get(List.<Object>of(relation, column));
    }

    /** The table that a relation is, or is a partition of. */
    public @Nullable SourceTable holding(long relation) {
        return byRelation.get(relation);
    }
}
