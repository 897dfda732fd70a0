package dev.spoor.trail;

import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.source.Shape;
import java.util.List;
import java.util.stream.Collectors;

/** What a reader's bookmark remembers of a table: which of the trail's copies it has, and in what shape. */
record CopyNote(String copy, String shape) {
    /** The tables are those of one id. */
    static CopyNote of(long copyNumber, List<Table> tables) {
        return new CopyNote(Long.toString(copyNumber), shapeOf(tables));
    }

    static CopyNote parse(TableMark mark) {
        String[] parts = mark.note().split(" ", 2);
        return new CopyNote(parts[0], parts[parts.length - 1]);
    }

    static String shapeOf(List<Table> tables) {
        return tables.stream().map(table -> Shape.of(table).whole()).collect(Collectors.joining(","));
    }

    TableMark mark() {
        return new TableMark(copy + " " + shape);
    }
}
