package dev.spoor.codec;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.Handling;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Table;
import java.util.List;
import java.util.function.Supplier;

/** A table's name and shape as bytes. */
public final class TableCodec {
    private TableCodec() {}

    public static Output write(Table table, Output out) {
        out.text(table.id()).text(table.schema()).text(table.name()).flag(table.inDefaultSchema());
        out.list(table.columns(), column -> write(column, out));
        out.list(table.key(), column -> out.number(column));
        out.list(
                table.constraints(),
                key -> out.list(key.columns(), column -> out.number(column))
                        .flag(key.primary())
                        .flag(key.deferrable()));
        Handling handling = table.handling();
        out.list(handling.treatments(), out::text).text(handling.seal()).flag(handling.keepsRows());
        out.list(handling.rewrites(), rewrite -> out.text(rewrite.match()).text(rewrite.replace()));
        return out.text(table.source().schema())
                .text(table.source().name())
                .choice(table.source().oldValues());
    }

    public static Table read(Input in) {
        String id = in.text();
        String schema = in.text();
        String name = in.text();
        boolean inDefaultSchema = in.flag();
        List<Column> columns = in.list(() -> column(in));
        Supplier<List<Integer>> places = () -> in.list(() -> in.below(columns.size()));
        return new Table(
                id,
                schema,
                name,
                inDefaultSchema,
                columns,
                places.get(),
                in.list(() -> new Table.KeyConstraint(places.get(), in.flag(), in.flag())),
                new Handling(
                        in.list(in::text),
                        in.text(),
                        in.flag(),
                        in.list(() -> new Handling.Rewrite(in.text(), in.text()))),
                new Table.Source(in.text(), in.text(), in.choice(Table.OldValues.class)));
    }

    private static void write(Column column, Output out) {
        ColumnType type = column.type();
        out.text(column.name()).choice(type.logical()).text(type.declaration()).text(type.structure());
        out.list(
                type.definitions(),
                each -> out.text(each.name()).optionalText(each.schema()).text(each.statement()));
        ColumnType.Native own = type.nativeType();
        out.optionalText(type.collation()).flag(own != null);
        if (own != null) {
            out.text(own.family()).text(own.declaration());
        }
        out.flag(column.nullable()).optionalText(column.generatedAs());
        Column.Mark mark = column.mark();
        out.flag(mark != null);
        if (mark != null) {
            out.optionalText(mark.deleted()).flag(mark.stamp());
        }
        out.list(column.madeFrom(), out::text);
    }

    private static Column column(Input in) {
        return new Column(
                in.text(),
                new ColumnType(
                        in.choice(LogicalType.class),
                        in.text(),
                        in.text(),
                        in.list(() -> new ColumnType.Definition(in.text(), in.optionalText(), in.text())),
                        in.optionalText(),
                        in.flag() ? new ColumnType.Native(in.text(), in.text()) : null),
                in.flag(),
                in.optionalText(),
                in.flag() ? new Column.Mark(in.optionalText(), in.flag()) : null,
                in.list(in::text));
    }
}
