package dev.spoor.sink;

import dev.spoor.change.ColumnType;
import dev.spoor.change.Leeway;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads back what a sink holds, in its open transaction, and changes nothing. The sink need not be open. Tables and
 * their columns are given as they reach the sink.
 */
public interface Mirror {
    /** What may be done about rows that the source lacks, where they may be there on purpose. */
    enum Extras {
        DELETED_IF_ASKED,
        /** The sink's options say so once and for all. */
        DELETED,
        /** They stay, since other subscriptions write rows that cannot be told from this one's. */
        SHARED
    }

    /**
     * A table as the sink has it.
     *
     * @param label its name there
     * @param types by their places, of the columns that can be read; none if no row can be
     * @param verbatim whether values come in the very text form of those types
     * @param faults a sentence on each thing that it lacks, and should have
     * @param notes likewise on what it may lack
     */
    record Replica(
            String label,
            Map<Integer, ColumnType> types,
            boolean verbatim,
            List<String> faults,
            List<String> notes,
            Leeway leeway,
            Extras extras) {
        public Replica with(Leeway more) {
            return new Replica(label, types, verbatim, faults, notes, leeway.and(more), extras);
        }
    }

    Replica describe(Table table);

    /**
     * Streams the sink's own rows, less those that are marked as deleted. If their taker fails, the sink is
     * of no further use.
     *
     * @param among by column, the values to look for; empty for all rows
     */
    void read(Table table, Map<Integer, Set<String>> among, Consumer<Row> rows);

    /** Whether another session has the sink open, as far as the database tells. */
    boolean isInUse();
}
