package dev.spoor.filter.script.view;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.filter.builtin.Generated;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A table as a script has named and reshaped it. Columns keep their order, and those that it adds come last. */
record Shape(String schema, String name, List<Slot> slots) {
    /** A column, and its position in the table that came in, or -1. */
    record Slot(Column column, int source) {}

    static Shape of(Table table) {
        return new Shape(
                table.schema(),
                table.name(),
                IntStream.range(0, table.columns().size())
                        .mapToObj(source -> new Slot(table.columns().get(source), source))
                        .toList());
    }

    /** With the names, types and added columns that the script gave one change of the input. */
    Shape editedAs(OneRowChange change, Table input) {
        List<Slot> edited = new ArrayList<>(slots);
        List<ColumnSpec> specs = specsOf(change.getColumnSpec());
        for (ColumnSpec spec : specs) {
            int place = placeOf(spec, input);
            if (spec.isOf(input) && spec.isEdited() && place >= 0) {
                edited.set(place, new Slot(spec.column(), spec.position));
            }
        }
        Shape renamed = new Shape(schema, name, List.copyOf(edited));
        for (ColumnSpec spec : specs) {
            if (!spec.isOf(input) && renamed.placeOf(spec, input) < 0) {
                edited.add(new Slot(spec.column(), -1));
            }
        }
        return new Shape(change.getSchemaName(), change.getTableName(), List.copyOf(edited));
    }

    /** Without the columns that the script took out of an insert. */
    Shape narrowedTo(OneRowChange insert, Table input) {
        Set<Integer> shown = new HashSet<>();
        specsOf(insert.getColumnSpec()).forEach(spec -> shown.add(placeOf(spec, input)));
        List<Slot> kept = IntStream.range(0, slots.size())
                .filter(place ->
                        shown.contains(place) || slots.get(place).column().isGenerated())
                .mapToObj(slots::get)
                .toList();
        return new Shape(schema, name, kept);
    }

    /** For a table that has only added columns: these are its data, and no marks. */
    Shape unmarked() {
        List<Slot> plain = slots.stream()
                .map(Slot::column)
                .map(column -> new Slot(new Column(column.name(), column.type(), column.nullable(), null), -1))
                .toList();
        return new Shape(schema, name, plain);
    }

    /** Where the column is among the slots; -1 if it is dropped. */
    int placeOf(ColumnSpec spec, Table input) {
        return spec.isOf(input)
                ? placeOfSource(spec.position)
                : slots.stream().map(slot -> slot.column().name()).toList().indexOf(spec.getName());
    }

    int placeOfSource(int source) {
        for (int place = 0; place < slots.size(); place++) {
            if (slots.get(place).source() == source) {
                return place;
            }
        }
        return -1;
    }

    /** Whether the input's rows fit as they are. */
    boolean hasTheRowsOf(Table input) {
        List<Column> columns = input.columns();
        boolean same = slots.size() == columns.size();
        for (int place = 0; same && place < slots.size(); place++) {
            Slot slot = slots.get(place);
            same = slot.source() == place
                    && slot.column().type().equals(columns.get(place).type());
        }
        return same;
    }

    Table toTable(Table input) {
        List<Column> columns = columnsOf(input);
        requireNames(input, columns);
        for (int column : input.key()) {
            if (placeOfSource(column) < 0) {
                throw new Misuse("The script drops " + input + "."
                        + input.columns().get(column).name()
                        + ", which is part of the key, so changes could not find their rows. Keep that column.");
            }
        }
        List<KeyConstraint> constraints = input.constraints().stream()
                .map(each -> new KeyConstraint(placesOf(each.columns()), each.primary(), each.deferrable()))
                .filter(each -> !each.columns().contains(-1))
                .toList();
        return input.named(schema, name).shaped(columns, placesOf(input.key()), constraints);
    }

    static List<ColumnSpec> specsOf(List<?> list) {
        List<ColumnSpec> specs = new ArrayList<>(list.size());
        list.forEach(spec -> specs.add(Misuse.expect(ColumnSpec.class, spec, "A list of columns")));
        return specs;
    }

    /** Scripts do not see generated columns. The target computes those, so they must follow what they are made of. */
    private List<Column> columnsOf(Table input) {
        Map<String, String> newNames = new HashMap<>();
        for (int source = 0; source < input.columns().size(); source++) {
            Column was = input.columns().get(source);
            int place = placeOfSource(source);
            if (place >= 0 && slots.get(place).column().type().equals(was.type())) {
                newNames.put(was.name(), slots.get(place).column().name());
                continue;
            }
            for (Column column : input.columns()) {
                if (Generated.isMadeFrom(column, was)) {
                    throw new Misuse("The column " + column.name() + " of " + input + " is generated from " + was.name()
                            + ", which the script drops or retypes. Drop " + column.name()
                            + " first, with dropcolumn.");
                }
            }
        }
        return slots.stream()
                .map(Slot::column)
                .map(column -> column.isGenerated() || !column.madeFrom().isEmpty()
                        ? Generated.renamed(column, newNames)
                        : column)
                .toList();
    }

    private List<Integer> placesOf(List<Integer> sources) {
        return sources.stream().map(this::placeOfSource).toList();
    }

    private void requireNames(Table input, List<Column> columns) {
        if (isBlank(schema) || isBlank(name)) {
            throw new Misuse("A change of " + input + " is left without a schema name or a table name. Set both.");
        }
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (isBlank(column.name()) || !seen.add(column.name())) {
                throw new Misuse("A column of " + input + " has no name, or that of another. Give each its own.");
            }
        }
    }

    private static boolean isBlank(String text) {
        return text == null || text.isBlank();
    }
}
