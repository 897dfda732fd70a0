package dev.spoor.source.mysql;

import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.mysql.Relation;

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
        return new TableNote(relation, lineage, null).mark();
    }

    boolean hasShapeOf(Relation other) {
        return table.equals(other.table(table.inDefaultSchema()));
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
