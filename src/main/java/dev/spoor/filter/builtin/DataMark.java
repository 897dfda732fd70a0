package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.Handling;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.Passage;
import dev.spoor.filter.TableFilter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code datamark}: adds the type and the time of each row's last change, and keeps deleted rows as marked ones. */
final class DataMark extends TableFilter {
    private final Options options;
    private final List<Selector> wanted;
    private final List<Selector> ignored;
    private final Marks marks;
    private final boolean deletesAddRows;

    DataMark(FilterContext context) {
        options = new Options(
                context,
                "markdo",
                "markignore",
                "dmltype",
                "markcolumn",
                "deltype",
                "modtypename",
                "modtypeval",
                "modtimename",
                Options.SHARED_RULES);
        wanted = Selector.tablesIn(options.text("markdo").orElse(""));
        ignored = Selector.tablesIn(options.text("markignore").orElse(""));
        marks = new Marks(options);
        deletesAddRows = options.choice("deltype", options.text("deltype").orElse("DU"), "DU", "DI")
                .equals("DI");
    }

    @Override
    protected void check(List<Table> tables) {
        Selector.requireMatches(
                options, Stream.concat(wanted.stream(), ignored.stream()).toList(), tables);
    }

    @Override
    protected Passage passageOf(Table table) {
        if ((!wanted.isEmpty() && !Selector.any(wanted, table)) || Selector.any(ignored, table)) {
            return new Passage(table);
        }
        List<Column> columns = Stream.concat(table.columns().stream(), marks.columns().stream())
                .toList();
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw options.wrong(table + " would have two columns named " + column.name()
                        + ". Name the marks otherwise, with modtypename and modtimename.");
            }
        }
        Handling handling = table.handling().treated("mark " + marks + (deletesAddRows ? " DI" : " DU"));
        List<KeyConstraint> constraints = table.constraints();
        if (marks.covers(Operation.DELETE)) {
            requireRoomForDeletedRows(table);
            handling = handling.keepingRows();
            // A live row may take any unique value of a deleted one; only that of the key revives it.
            constraints = constraints.stream()
                    .filter(unique -> unique.columns().equals(table.key()))
                    .toList();
        }
        return new Marking(
                table, table.shaped(columns, table.key(), constraints).handled(handling), marks, deletesAddRows);
    }

    private void requireRoomForDeletedRows(Table table) {
        if (deletesAddRows && !table.key().isEmpty()) {
            throw options.wrong("deltype=DI adds a second row for each delete, which the key of " + table
                    + " forbids. Use deltype=DU.");
        }
        if (table.key().isEmpty() && !marks.tellsDeleted()) {
            throw options.wrong(table + " has no key, so only modtype tells its deleted rows from the others."
                    + " Add modtype to markcolumn, or take delete out of dmltype.");
        }
    }
}
