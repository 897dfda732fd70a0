package dev.spoor.source.mysql;

import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.mysql.Relation;
import dev.spoor.source.Shape;

/**
 * A table of the subscription, or a parent whose changes cascade into one.
 *
 * @param lineage see {@link Lineage#fingerprintOf}
 */
record SourceTable(Relation relation, Table table, String lineage) {
    String id() {
        return table.id();
    }

    /** What a bookmark remembers of it. */
    TableMark mark() {
        Shape shape = Shape.of(table);
        return new TableMark(shape.whole() + " " + shape.names() + " " + lineage);
    }

    static Shape shapeIn(TableMark mark) {
        String[] fields = mark.note().split(" ", -1);
        return new Shape(fields[0], fields[1]);
    }

    boolean hasLineageOf(TableMark mark) {
        return mark.note().endsWith(" " + lineage);
    }

    /** Whether its changes are read and delivered in the same way as the other's. */
    boolean isLike(SourceTable other) {
        return table.equals(other.table)
                && relation.engine().equals(other.relation.engine())
                && lineage.equals(other.lineage);
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
