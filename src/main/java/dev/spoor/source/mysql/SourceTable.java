package dev.spoor.source.mysql;

import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.mysql.ForeignKey;
import dev.spoor.mysql.Relation;
import dev.spoor.source.Shape;
import java.util.List;

/** A table of the subscription. */
record SourceTable(Relation relation, Table table) {
    String id() {
        return table.id();
    }

    /** What a bookmark remembers of it. */
    TableMark mark() {
        Shape shape = Shape.of(table);
        return new TableMark(shape.whole() + " " + shape.names());
    }

    static Shape shapeIn(TableMark mark) {
        String[] fields = mark.note().split(" ", -1);
        return new Shape(fields[0], fields[1]);
    }

    /** Its foreign keys by which the engine changes its rows, with no word in the log. */
    List<ForeignKey> actingKeys() {
        return relation.foreignKeys().stream()
                .filter(key -> key.onDelete() != ForeignKey.Action.NONE || key.onUpdate() != ForeignKey.Action.NONE)
                .toList();
    }

    /** Whether its changes are read and delivered in the same way as the other's. */
    boolean isLike(SourceTable other) {
        return table.equals(other.table)
                && relation.engine().equals(other.relation.engine())
                && actingKeys().equals(other.actingKeys());
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
