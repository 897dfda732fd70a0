package dev.spoor.source.postgres;

import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.postgres.Attribute;
import dev.spoor.postgres.SourceTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows which table each relation in the log belongs to, and makes sure that the log's shape is the catalog's. */
final class Layouts {
    /** A column as a relation message describes it. */
    record Field(String name, long typeOid, int typeModifier, boolean identity) {}

    /**
     * How a relation's tuples become rows.
     *
     * @param columns the table's column for each field; a partition may have them in another order
     * @param identity for each field, whether a key-only tuple holds it
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for every row.
    record Layout(Table table, int[] columns, boolean[] identity) {}

    private static final class Described {
        final List<Field> fields;
        boolean resolved;

        @Nullable
        Layout layout;

        Described(List<Field> fields) {
            this.fields = fields;
        }
    }

    private final SourceCatalog catalog;
    private final CatalogWatch watch;
    private final Set<String> carried;
    private final Set<String> distrusted;
    private final Map<Integer, Described> relations = new HashMap<>();

    Layouts(SourceCatalog catalog, CatalogWatch watch, Set<String> held, Set<String> distrusted) {
        this.catalog = catalog;
        this.watch = watch;
        this.carried = new HashSet<>(held);
        this.distrusted = distrusted;
    }

    /** From now on the table's changes are wanted. Each read of the log describes its relations anew. */
    void carry(String tableId) {
        carried.add(tableId);
    }

    void describe(int relation, List<Field> fields) {
        relations.put(relation, new Described(fields));
    }

    /** Null if nobody needs the relation's changes. Judged only now, as a replayed transaction may have an old shape. */
    @Nullable
    Layout of(int relation, String xid) {
        Described described = relations.get(relation);
        if (described == null) {
            throw Message.malformed("a change to a relation that it never described");
        }
        if (!described.resolved) {
            SourceTable now = watch.tableOf(Integer.toUnsignedLong(relation), xid);
            SourceTable table = now == null ? null : catalog.table(now.table().id());
            if (table != null && carried.contains(table.table().id())) {
                described.layout = layOut(table, described.fields);
            }
            described.resolved = true;
        }
        return described.layout;
    }

    /** The tables that are emptied by a truncate of these relations. */
    List<Table> truncated(Set<Integer> truncated, String xid) {
        Map<String, Table> tables = new LinkedHashMap<>();
        for (int relation : truncated) {
            Layout layout = of(relation, xid);
            SourceTable now = watch.tableOf(Integer.toUnsignedLong(relation), xid);
            if (layout == null
                    || now == null
                    || tables.putIfAbsent(layout.table().id(), layout.table()) != null) {
                continue;
            }
            if (!now.leaves().stream().allMatch(leaf -> truncated.contains((int) leaf.oid()))) {
                throw distrust(layout.table(), "A partition of " + layout.table() + " was truncated.");
            }
        }
        return List.copyOf(tables.values());
    }

    private Layout layOut(SourceTable source, List<Field> fields) {
        Table table = source.table();
        List<String> names = source.attributes().stream().map(Attribute::name).toList();
        int[] columns = new int[fields.size()];
        boolean[] identity = new boolean[fields.size()];
        boolean fits = fields.size() == source.loggedColumns().length;
        for (int i = 0; fits && i < columns.length; i++) {
            Field field = fields.get(i);
            columns[i] = names.indexOf(field.name());
            identity[i] = field.identity();
            fits = columns[i] >= 0
                    && source.attributes().get(columns[i]).typeOid() == field.typeOid()
                    && source.attributes().get(columns[i]).typeModifier() == field.typeModifier()
                    && (field.identity()
                            || !(table.key().isEmpty() || table.key().contains(columns[i])));
        }
        if (!fits) {
            throw distrust(table, "The log has changes to " + table + " in another shape.");
        }
        return new Layout(table, columns, identity);
    }

    private SpoorException distrust(Table table, String why) {
        distrusted.add(table.id());
        return SpoorException.outdated(why);
    }
}
