package dev.spoor.source.mysql;

import dev.spoor.change.TableMark;
import dev.spoor.codec.Input;
import dev.spoor.codec.Output;
import dev.spoor.codec.Packed;
import dev.spoor.mysql.Attribute;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Relation;
import dev.spoor.mysql.UniqueIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bookmark remembers of a table: enough to read its rows in the log, when the catalog has it otherwise by now.
 *
 * @param lineage see {@link Lineage#fingerprintOf}
 * @param since the end of the last DDL that it has had. A change commits before the bookmark moves past its statement
 */
record TableNote(
        Relation relation, String lineage, @Nullable BinlogPosition since) {
    static TableNote parse(TableMark mark) {
        return Packed.read(mark.note(), TableNote::read);
    }

    TableMark mark() {
        Output out = new Output().text(relation.schema()).text(relation.name()).text(relation.engine());
        out.flag(relation.transactional()).flag(relation.versioned());
        out.list(
                relation.attributes(),
                column -> out.text(column.name())
                        .text(column.type().toString())
                        .flag(column.nullable())
                        .optionalText(column.generatedAs())
                        .flag(column.virtual())
                        .flag(column.autoIncrement())
                        .flag(column.oldFormat()));
        out.list(
                relation.identity().stream().toList(),
                key -> out.text(key.name()).list(key.columns(), out::text));
        return new TableMark(Packed.of(out.text(lineage).optionalText(since == null ? null : since.stored())));
    }

    private static TableNote read(Input in) {
        Relation relation = new Relation(
                in.text(),
                in.text(),
                in.text(),
                in.flag(),
                in.flag(),
                0,
                in.list(() -> new Attribute(
                        in.text(),
                        NativeType.parse(in.text()),
                        in.flag(),
                        in.optionalText(),
                        in.flag(),
                        false,
                        in.flag(),
                        false,
                        in.flag())),
                in.list(() -> new UniqueIndex(in.text(), in.list(in::text), false, false)),
                List.of(),
                List.of());
        String lineage = in.text();
        String since = in.optionalText();
        return new TableNote(relation, lineage, since == null ? null : BinlogPosition.parse(since));
    }
}
