package dev.spoor.change;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One part of a {@link SchemaChange}. */
public sealed interface Alteration {
    /** As it would follow ALTER TABLE. It is there to be read: each database writes its own. */
    String clause();

    /** The key or a unique constraint is gone. It goes by the columns' former names. */
    record DropKey(List<String> columns) implements Alteration {
        @Override
        public String clause() {
            return "DROP CONSTRAINT ON " + quoted(columns);
        }
    }

    /** A column is gone. */
    record DropColumn(Column column) implements Alteration {
        @Override
        public String clause() {
            return "DROP COLUMN " + quoted(column.name());
        }
    }

    /** A column keeps its values under a new name. */
    record RenameColumn(String from, String to) implements Alteration {
        @Override
        public String clause() {
            return "RENAME COLUMN " + quoted(from) + " TO " + quoted(to);
        }
    }

    /** A column has another type, or its type has another definition, as with a new label of an enum. */
    record Retype(ColumnType from, Column column) implements Alteration {
        @Override
        public String clause() {
            return "ALTER COLUMN " + quoted(column.name()) + " TYPE "
                    + column.type().declaration();
        }
    }

    /** A column is no longer NOT NULL. */
    record AllowNull(String column) implements Alteration {
        @Override
        public String clause() {
            return "ALTER COLUMN " + quoted(column) + " DROP NOT NULL";
        }
    }

    /** A new column, and the value that the rows have in it. */
    record AddColumn(Column column, @Nullable String value) implements Alteration {
        @Override
        public String clause() {
            return "ADD COLUMN " + quoted(column.name()) + " " + column.type().declaration()
                    + (value == null ? "" : " DEFAULT '" + value.replace("'", "''") + "'");
        }
    }

    /** A new key or unique constraint. */
    record AddKey(List<String> columns, boolean primary, boolean deferrable) implements Alteration {
        @Override
        public String clause() {
            return (primary ? "ADD PRIMARY KEY " : "ADD UNIQUE ") + quoted(columns);
        }
    }

    /** The table has another name, or is in another schema. */
    record RenameTable(Table to) implements Alteration {
        @Override
        public String clause() {
            return "RENAME TO " + quoted(to);
        }
    }

    /**
     * A partition has joined the table, by being created or attached; or has left it, by being detached or dropped.
     *
     * @param parent the partition that it is part of; null for the table itself
     * @param parentKey what that is partitioned by, as {@code RANGE (day)}; empty if the source does not tell
     * @param bounds as {@code FOR VALUES IN (1)}; empty if it has left
     * @param key what it is partitioned by in turn; else empty
     */
    record Partition(Name name, @Nullable Name parent, String parentKey, String bounds, String key)
            implements Alteration {
        /** The schema is empty if it is the table's. */
        public record Name(String schema, String name) {}

        public static Partition detached(Name name, String parentKey) {
            return new Partition(name, null, parentKey, "", "");
        }

        public boolean isAttached() {
            return !bounds.isEmpty();
        }

        @Override
        public String clause() {
            String quoted = (name.schema.isEmpty() ? "" : quoted(name.schema) + ".") + quoted(name.name);
            return isAttached() ? "ATTACH PARTITION " + quoted + " " + bounds : "DETACH PARTITION " + quoted;
        }
    }

    /** The statement that would create the table. Like a clause, it is there to be read. */
    static String creating(Table table) {
        Stream<String> columns = table.columns().stream()
                .map(each ->
                        quoted(each.name()) + " " + each.type().declaration() + (each.nullable() ? "" : " NOT NULL"));
        Stream<String> keys = table.constraints().stream()
                .map(key -> (key.primary() ? "PRIMARY KEY " : "UNIQUE ") + quoted(Comparison.namesIn(table, key)));
        return "CREATE TABLE " + quoted(table) + " "
                + Stream.concat(columns, keys).collect(Collectors.joining(", ", "(", ")"));
    }

    /** A table's name as it stands in a statement. */
    static String quoted(Table table) {
        return quoted(table.schema()) + "." + quoted(table.name());
    }

    private static String quoted(List<String> names) {
        return names.stream().map(Alteration::quoted).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String quoted(String name) {
        return name.matches("[a-z_][a-z0-9_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
