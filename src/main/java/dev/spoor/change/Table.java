package dev.spoor.change;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's name and shape at one moment. All changes to it share one instance until the shape changes, so it can be
 * looked up by identity.
 *
 * @param id names the table on the source, and stays as it is when a step renames the table
 * @param inDefaultSchema whether the table belongs in the default schema of whichever database receives it
 * @param key the columns by which a change names its row; with none, the whole old row does
 * @param constraints the keys that a table created for it gets
 */
public record Table(
        String id,
        String schema,
        String name,
        boolean inDefaultSchema,
        List<Column> columns,
        List<Integer> key,
        List<KeyConstraint> constraints,
        Handling handling,
        Source source) {
    private static final int LONGEST_VALUE_SHOWN = 100;

    public Table {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
        constraints = List.copyOf(constraints);
    }

    public Table(
            String id,
            String schema,
            String name,
            boolean inDefaultSchema,
            List<Column> columns,
            List<Integer> key,
            List<KeyConstraint> constraints) {
        this(
                id,
                schema,
                name,
                inDefaultSchema,
                columns,
                key,
                constraints,
                Handling.NONE,
                new Source(schema, name, OldValues.ALL));
    }

    /** What the table is on the source, whatever a step has made of it. */
    public record Source(String schema, String name, OldValues oldValues) {}

    /** What the source tells of a row as it was before an update or a delete. */
    public enum OldValues {
        ALL,
        KEY,
        /** It keeps no history: it gives each row's latest state, and the key of one that is gone. */
        NONE
    }

    public Table logging(OldValues oldValues) {
        return new Table(
                id,
                schema,
                name,
                inDefaultSchema,
                columns,
                key,
                constraints,
                handling,
                new Source(source.schema, source.name, oldValues));
    }

    /** A table that moves to another schema is no longer in the default one. */
    public Table named(String otherSchema, String otherName) {
        return new Table(
                id,
                otherSchema,
                otherName,
                inDefaultSchema && otherSchema.equals(schema),
                columns,
                key,
                constraints,
                handling,
                source);
    }

    public Table shaped(List<Column> otherColumns, List<Integer> otherKey, List<KeyConstraint> otherConstraints) {
        return new Table(id, schema, name, inDefaultSchema, otherColumns, otherKey, otherConstraints, handling, source);
    }

    public Table handled(Handling other) {
        return new Table(id, schema, name, inDefaultSchema, columns, key, constraints, other, source);
    }

    /** A primary key or a unique constraint, by column positions. */
    public record KeyConstraint(List<Integer> columns, boolean primary, boolean deferrable) {}

    /** For each column, whether it is in the key. */
    public boolean[] inKey() {
        boolean[] inKey = new boolean[columns.size()];
        key.forEach(column -> inKey[column] = true);
        return inKey;
    }

    /** The place of the column of that name, or -1. */
    public int indexOf(String column) {
        return columns.stream().map(Column::name).toList().indexOf(column);
    }

    public Set<String> keyNames() {
        return key.stream().map(column -> columns.get(column).name()).collect(Collectors.toSet());
    }

    /** Names a row in a message, as {@code (id)=(7)}. */
    public String describeKey(Row row) {
        StringJoiner names = new StringJoiner(", ", "(", ")");
        StringJoiner values = new StringJoiner(", ", "(", ")");
        for (int column = 0; column < columns.size(); column++) {
            if (key.isEmpty() ? !row.isAbsent(column) : key.contains(column)) {
                names.add(columns.get(column).name());
                values.add(abbreviate(row, column));
            }
        }
        return names + "=" + values;
    }

    /** The command that copies it again, for a message. A character that would need quotes becomes a wildcard. */
    public String refreshCommand() {
        return Stream.of(source.schema, source.name)
                .map(part -> part.replaceAll("[^\\p{L}\\p{N}_]", "?"))
                .collect(Collectors.joining(".", "spoor refresh ", ""));
    }

    private static String abbreviate(Row row, int column) {
        String text = row.text(column);
        if (text == null) {
            return "NULL";
        }
        return text.length() > LONGEST_VALUE_SHOWN ? text.substring(0, LONGEST_VALUE_SHOWN) + "..." : text;
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
