package dev.spoor.source.dstime;

import dev.spoor.change.Row;
import dev.spoor.change.Table;
import java.sql.SQLException;
import java.util.Set;

/**
 * A bounded number of one table's marked rows. They stay pending on the source, through any crash, until they are
 * acknowledged. The poller calls these methods once each, in this order; after a failure it closes the store instead.
 */
public interface Claim {

    /** Takes what a read finds. */
    interface Rows {

        /** The code is the marker's: {@link Marker#UPDATE}, {@link Marker#INSERT} or {@link Marker#DELETE}. */
        void present(int code, Row row);

        /** The row has its key, and its other values are absent. */
        void absent(Row key);

        /** For a store whose truncates leave a marker. */
        void truncated();
    }

    Table table();

    /**
     * Locks the rows against writers, without waiting. Those that are busy leave the claim, and the next scan has them.
     *
     * @return the {@link Marker#id}s of the busy rows, or any names that are the same in each scan
     */
    Set<String> lock() throws SQLException;

    /** Reads the rows that were locked. */
    void read(Rows rows) throws SQLException;

    /** Fails if the locks may have been lost, so that what was read is discarded. */
    void unlock() throws SQLException;

    /**
     * Every sink holds what was read. A row that was marked or claimed again since stays pending. Claims are
     * acknowledged in their order, and never while another is locked.
     */
    void acknowledge() throws SQLException;
}
