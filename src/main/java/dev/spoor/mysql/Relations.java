package dev.spoor.mysql;

import static java.util.Objects.requireNonNull;

import dev.spoor.jdbc.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables from information_schema, in a few queries for each database. They have no joins, and name their
 * database, since MariaDB would otherwise open every table of the server.
 */
public final class Relations {
    private static final List<String> SERVERS_OWN = List.of("information_schema", "mysql", "performance_schema", "sys");

    private static final String TABLES = """
            SELECT table_name, table_type, engine, table_rows FROM information_schema.tables
             WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') AND table_schema = ?""";

    private static final String INDEXES = """
            SELECT table_name, index_name, column_name, sub_part, index_type FROM information_schema.statistics
             WHERE non_unique = 0 AND table_schema = ?""";

    private static final String REFERENCES = """
            SELECT table_name, constraint_name, column_name, referenced_table_schema, referenced_table_name,
                   referenced_column_name
              FROM information_schema.key_column_usage WHERE referenced_table_name IS NOT NULL AND table_schema = ?""";

    private static final String TRIGGERS =
            "SELECT event_object_table, trigger_name FROM information_schema.triggers WHERE event_object_schema = ?";

    private static final String ACTION = "(CASCADE|SET NULL|SET DEFAULT|RESTRICT|NO ACTION)";

    private final Sql sql;
    private final String schema;
    private final @Nullable String only;

    private record Heading(boolean versioned, String engine, long rows) {}

    /** An index on an expression has no column there. */
    private record IndexPart(String index, @Nullable String column, boolean prefixed, boolean hashed) {}

    private record Reference(String key, String column, String parentSchema, String parent, String parentColumn) {}

    private Relations(Sql sql, String schema, @Nullable String only) {
        this.sql = sql;
        this.schema = schema;
        this.only = only;
    }

    /** The users' databases, as far as this user sees them. */
    public static List<String> databases(Sql sql) throws SQLException {
        return sql.list("SHOW DATABASES", row -> row.getString(1)).stream()
                .filter(name -> !SERVERS_OWN.contains(name))
                .toList();
    }

    /** The database's tables with a wanted name, in order of name. Views and sequences are none. */
    public static List<Relation> in(Sql sql, String database, Predicate<String> wanted) throws SQLException {
        return new Relations(sql, database, null).read(wanted);
    }

    /** The table that this name stands for in a statement; so in any letter case, if the server is set that way. */
    public static @Nullable Relation find(Sql sql, String database, String name) throws SQLException {
        boolean anyCase = sql.holds("SELECT @@lower_case_table_names > 0");
        List<Relation> found = new Relations(sql, database, name).read(anyCase ? name::equalsIgnoreCase : name::equals);
        return found.isEmpty() ? null : found.get(0);
    }

    private List<Relation> read(Predicate<String> wanted) throws SQLException {
        Map<String, List<Heading>> headings = byTable(TABLES, "table_name", "1", Relations::heading);
        List<String> names = headings.keySet().stream().filter(wanted).sorted().toList();
        if (names.isEmpty()) {
            return List.of();
        }
        List<String> transactional = sql.list(
                "SELECT engine FROM information_schema.engines WHERE transactions = 'YES'", row -> row.getString(1));
        Map<String, List<Attribute>> attributes =
                byTable(Attribute.QUERY, "table_name", "ordinal_position", Attribute::read);
        Map<String, List<IndexPart>> indexes =
                byTable(INDEXES, "table_name", "index_name, seq_in_index", Relations::indexPart);
        Map<String, List<Reference>> references =
                byTable(REFERENCES, "table_name", "constraint_name, ordinal_position", Relations::reference);
        Map<String, List<String>> triggers = byTable(TRIGGERS, "event_object_table", "2", row -> row.getString(2));
        List<Relation> relations = new ArrayList<>();
        for (String name : names) {
            Heading heading = requireNonNull(headings.get(name)).get(0);
            // Without columns, it has been dropped meanwhile.
            if (attributes.containsKey(name)) {
                relations.add(new Relation(
                        schema,
                        name,
                        heading.engine(),
                        transactional.contains(heading.engine()),
                        heading.versioned(),
                        heading.rows(),
                        List.copyOf(attributes.get(name)),
                        inServersOrder(name, uniqueIndexes(indexes.getOrDefault(name, List.of()))),
                        foreignKeys(name, references.getOrDefault(name, List.of())),
                        List.copyOf(triggers.getOrDefault(name, List.of()))));
            }
        }
        return relations;
    }

    /** The query's first column is the table's name. */
    private <T> Map<String, List<T>> byTable(String query, String tableColumn, String order, Sql.Reader<T> reader)
            throws SQLException {
        Map<String, List<T>> found = new HashMap<>();
        sql.list(
                query + (only == null ? "" : " AND " + tableColumn + " = ?") + " ORDER BY " + order,
                row -> found.computeIfAbsent(row.getString(1), table -> new ArrayList<>())
                        .add(reader.read(row)),
                only == null ? new Object[] {schema} : new Object[] {schema, only});
        return found;
    }

    private static Heading heading(ResultSet row) throws SQLException {
        return new Heading(
                row.getString(2).equals("SYSTEM VERSIONED"), Objects.toString(row.getString(3), ""), row.getLong(4));
    }

    private static IndexPart indexPart(ResultSet row) throws SQLException {
        return new IndexPart(row.getString(2), row.getString(3), row.getInt(4) > 0, "HASH".equals(row.getString(5)));
    }

    private static Reference reference(ResultSet row) throws SQLException {
        return new Reference(row.getString(2), row.getString(3), row.getString(4), row.getString(5), row.getString(6));
    }

    private static List<UniqueIndex> uniqueIndexes(List<IndexPart> all) {
        return grouped(all, IndexPart::index).stream()
                .filter(parts -> parts.stream().allMatch(part -> part.column() != null))
                .map(parts -> new UniqueIndex(
                        parts.get(0).index(),
                        parts.stream()
                                .map(part -> requireNonNull(part.column()))
                                .toList(),
                        parts.stream().anyMatch(IndexPart::prefixed),
                        parts.get(0).hashed()))
                .toList();
    }

    /** With no primary key, the server takes the first that can serve as one, and a minimal image has only its columns. */
    private List<UniqueIndex> inServersOrder(String table, List<UniqueIndex> indexes) throws SQLException {
        if (indexes.size() < 2 || indexes.stream().anyMatch(UniqueIndex::primary)) {
            return indexes;
        }
        List<String> names = sql.list("SHOW INDEX FROM " + Quote.name(schema, table), row -> row.getString("Key_name"));
        return indexes.stream()
                .sorted(Comparator.comparing(index -> names.indexOf(index.name())))
                .toList();
    }

    /** MariaDB's catalog keeps the actions from a user who may only read. The table's definition has them. */
    private List<ForeignKey> foreignKeys(String table, List<Reference> all) throws SQLException {
        if (all.isEmpty()) {
            return List.of();
        }
        String definition = String.valueOf(
                sql.texts("SHOW CREATE TABLE " + Quote.name(schema, table)).get(1));
        List<ForeignKey> keys = new ArrayList<>();
        for (List<Reference> parts : grouped(all, Reference::key)) {
            Reference first = parts.get(0);
            Matcher actions = Pattern.compile("\n  CONSTRAINT " + Pattern.quote(Quote.name(first.key()))
                            + " FOREIGN KEY (?:`[^`]*`|[^`\n])*?(?: ON DELETE " + ACTION + ")?(?: ON UPDATE " + ACTION
                            + ")?,?\n")
                    .matcher(definition);
            if (!actions.find()) {
                throw new SQLException(
                        "The foreign keys of " + schema + "." + table + " changed while they were read", "40001");
            }
            keys.add(new ForeignKey(
                    first.key(),
                    parts.stream().map(Reference::column).toList(),
                    first.parentSchema(),
                    first.parent(),
                    parts.stream().map(Reference::parentColumn).toList(),
                    ForeignKey.Action.of(String.valueOf(actions.group(2))),
                    ForeignKey.Action.of(String.valueOf(actions.group(1)))));
        }
        return List.copyOf(keys);
    }

    private static <T> List<List<T>> grouped(List<T> parts, Function<T, String> by) {
        return List.copyOf(parts.stream()
                .collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
