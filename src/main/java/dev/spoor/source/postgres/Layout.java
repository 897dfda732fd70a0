package dev.spoor.source.postgres;

import dev.spoor.change.Row;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.postgres.TableState.Slot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a relation's tuples become rows.
 *
 * @param columns the table's column for each field, or -1; a partition may have them in another order
 * @param identity for each field, whether a key-only tuple holds it
 * @param fills for tuples in an earlier shape, the values of the columns that were added since
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read for every row.
record Layout(
        Table table,
        int[] columns,
        boolean[] identity,
        @Nullable Row fills) {
    /** A column as a relation message describes it. */
    record Field(String name, long typeOid, int typeModifier, boolean identity) {}

    /** Null unless the fields are just the table's. */
    static @Nullable Layout exactly(Table table, List<Slot> slots, List<Field> fields) {
        int[] columns =
                fields.stream().mapToInt(field -> table.indexOf(field.name())).toArray();
        boolean fits = fields.size()
                        == table.columns().stream()
                                .filter(column -> !column.isGenerated())
                                .count()
                && IntStream.range(0, columns.length)
                        .allMatch(i -> columns[i] >= 0
                                && slots.get(columns[i]).typeOid()
                                        == fields.get(i).typeOid()
                                && slots.get(columns[i]).typeModifier()
                                        == fields.get(i).typeModifier());
        return fits ? identified(table, fields, columns, null) : null;
    }

    /**
     * For fields in a shape that the table had before a change or in the midst of it, as where a transaction writes on both
     * sides of its DDL. Null if they cannot be one of those.
     */
    static @Nullable Layout within(Evidence.Followed followed, Table table, List<Slot> slots, List<Field> fields) {
        SchemaChange change = followed.change();
        if (change.needsCopy() || !change.table().columns().equals(table.columns())) {
            return null;
        }
        List<Integer> places =
                change.origins().stream().map(SchemaChange.Origin::column).toList();
        int[] columns = new int[fields.size()];
        Set<Integer> present = new HashSet<>();
        for (int i = 0; i < columns.length; i++) {
            Field field = fields.get(i);
            int named = table.indexOf(field.name());
            int former = named < 0 ? change.before().indexOf(field.name()) : places.get(named);
            columns[i] = named < 0 && former >= 0 ? places.indexOf(former) : named;
            boolean typed =
                    (former >= 0 && followed.former().slots().get(former).typeOid() == field.typeOid())
                            || (columns[i] >= 0 && slots.get(columns[i]).typeOid() == field.typeOid());
            if (!typed || (columns[i] >= 0 && !present.add(columns[i]))) {
                return null;
            }
        }
        // Columns are added at the end, so those that are missing must be the last of the new ones.
        Row.Builder fills = new Row.Builder(places.size());
        boolean missing = false;
        for (int column = 0; column < places.size(); column++) {
            if (table.columns().get(column).isGenerated() || (present.contains(column) && !missing)) {
                fills.addAbsent();
            } else if (places.get(column) < 0 && !present.contains(column)) {
                missing = true;
                fills.add(change.origins().get(column).value());
            } else {
                return null;
            }
        }
        return identified(table, fields, columns, fills.build());
    }

    /** Null unless an old row has all that finds it. */
    private static @Nullable Layout identified(Table table, List<Field> fields, int[] columns, @Nullable Row fills) {
        boolean[] identity = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            identity[i] = fields.get(i).identity();
            if (!identity[i] && (table.key().isEmpty() || table.key().contains(columns[i]))) {
                return null;
            }
        }
        return new Layout(table, columns, identity, fills);
    }
}
