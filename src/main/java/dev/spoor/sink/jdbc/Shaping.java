package dev.spoor.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.ByTable;
import dev.spoor.change.CascadeStep;
import dev.spoor.change.Catalog;
import dev.spoor.change.Column;
import dev.spoor.change.Finding;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.sink.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sink's mode and origin make of the tables and changes that reach it. */
final class Shaping {
    private final String place;
    private final @Nullable Audit audit;
    private final @Nullable Origin origin;
    private final Row originValue;
    private final List<String> added = new ArrayList<>();
    private final ByTable<Table> tables = new ByTable<>(this::shape);

    Shaping(JdbcOptions options) {
        place = options.place();
        audit = options.mode() == JdbcOptions.Mode.AUDIT ? new Audit() : null;
        origin = options.origin();
        originValue = origin == null ? Row.of() : Row.of(origin.value());
        if (audit != null) {
            added.add(Audit.SEQUENCE);
            Audit.COLUMNS.forEach(column -> added.add(column.name()));
        }
        if (origin != null) {
            added.add(origin.column());
        }
    }

    boolean audits() {
        return audit != null;
    }

    boolean adds(String column) {
        return added.contains(column);
    }

    /** What keeps these tables from being shaped. */
    List<Finding> check(List<Table> arriving) {
        List<Finding> findings = new ArrayList<>();
        for (Table table : arriving) {
            table.columns().stream()
                    .filter(column -> adds(column.name()))
                    .forEach(column -> findings.add(new Finding(
                            place,
                            "The sink adds the column " + column.name() + ", but " + table + " has one of that name.",
                            "Rename the table's with the filter rename, or name another column in origin.")));
            if (audit != null && table.source().oldValues() == Table.OldValues.NONE) {
                findings.add(new Finding(
                        place,
                        "mode=audit needs each change and its old values, and polling gives only a row's latest state.",
                        "Use mode=mirror, or a source that reads the log."));
            }
        }
        return findings;
    }

    /** Exits see no audit column, and the origin's last, so that the others keep their numbers. */
    Placement place(List<Column> columns) {
        return origin == null
                ? new Placement(columns, Map.of(), audits())
                : new Placement(
                        Stream.concat(columns.stream(), Stream.of(origin.asColumn()))
                                .toList(),
                        Map.of(origin.column(), origin.value()),
                        audits());
    }

    Table table(Table arriving) {
        return added.isEmpty() ? arriving : tables.get(arriving);
    }

    Catalog catalog(Catalog arriving) {
        return arriving.withTables(arriving.tables().stream().map(this::table).toList());
    }

    /** The columns that the sink adds come first, and stay as they are. */
    SchemaChange change(SchemaChange arriving) {
        Table table = table(arriving.table());
        int own = table.columns().size() - arriving.origins().size();
        List<SchemaChange.Origin> origins = Stream.concat(
                        IntStream.range(0, own).mapToObj(SchemaChange.Origin::kept),
                        arriving.origins().stream()
                                .map(each -> each.isNew() ? each : SchemaChange.Origin.kept(own + each.column())))
                .toList();
        return new SchemaChange(
                table(arriving.before()),
                table,
                origins,
                arriving.needsCopy(),
                arriving.text(),
                arriving.fate(),
                arriving.partitions());
    }

    Row row(Row arriving) {
        return origin == null ? arriving : originValue.followedBy(arriving);
    }

    CascadeStep step(CascadeStep arriving) {
        return origin == null ? arriving : arriving.in(table(arriving.carried()), column -> column + 1);
    }

    /** Adds the writes that the change comes to. */
    void add(Transaction transaction, RowChange change, List<RowChange> writes) {
        if (added.isEmpty()) {
            writes.add(change);
        } else if (audit != null) {
            audit.rowsOf(transaction, change, row -> writes.add(RowChange.insert(table(change.table()), row(row))));
        } else {
            writes.add(new RowChange(
                    table(change.table()),
                    change.operation(),
                    change.before() == null ? null : row(change.before()),
                    change.after() == null ? null : row(change.after()),
                    change.expect()));
        }
    }

    /** The audit row that says that the table was emptied. */
    RowChange cleared(Transaction transaction, Table arriving) {
        return RowChange.insert(table(arriving), row(requireNonNull(audit).cleared(transaction, arriving)));
    }

    private Table shape(Table arriving) {
        Table audited = audit == null ? arriving : Audit.tableFor(arriving);
        return origin == null ? audited : origin.addTo(audited);
    }
}
