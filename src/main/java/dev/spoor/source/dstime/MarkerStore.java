package dev.spoor.source.dstime;

import dev.spoor.change.Counter;
import dev.spoor.change.Finding;
import dev.spoor.change.Row;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One session with a database that marks its changed rows. One thread at a time calls it. */
public interface MarkerStore extends AutoCloseable {

    /**
     * The subscription's tables, and what keeps them from being read.
     *
     * @param database see {@link dev.spoor.change.Catalog#database}
     */
    record Survey(String database, List<MarkedTable> tables, List<Finding> findings) {}

    /**
     * How far the subscription has come, as the source remembers it. A bookmark outside these bounds shows that one side
     * was restored, or that another pipeline has taken the markers.
     *
     * @param acknowledged markers are gone that were delivered up to this number
     * @param issued no delivery has had a higher number
     */
    record Ledger(long acknowledged, long issued) {
        public static final Ledger NONE = new Ledger(0, 0);
    }

    /** Keeps other instances out for as long as the session lasts, or fails as held. */
    void lease() throws SQLException;

    /** Changes nothing. It is called again every few seconds, to see the canaries and the shapes. */
    Survey survey() throws SQLException;

    /** See {@link dev.spoor.source.Log#counters}. It leaves this session alone. */
    default List<Counter> counters() {
        return List.of();
    }

    /** What {@code check} tries out beyond the survey. It changes no user's data. */
    default List<Finding> probe() throws SQLException {
        return List.of();
    }

    /**
     * What has happened to the table since it had this shape and this canary. It needs no copy only if every change to its
     * rows has left a marker, and none was taken. An empty canary vouches for nothing.
     */
    default SchemaChange changeSince(Table former, String canary, MarkedTable table) {
        SchemaChange change = SchemaChange.byName(former, table.table());
        return change.isEmpty() && !canary.isEmpty() && canary.equals(table.canary())
                ? SchemaChange.of(former, table.table(), change.origins())
                : change;
    }

    /** Where the rows of a table are now that had this shape and canary, as far as that goes beyond its identity. */
    default List<SchemaChange> movesSince(Table former, String canary) {
        return List.of();
    }

    /** Whether {@link #install} would let any table go. */
    default boolean marksOtherTables() {
        return false;
    }

    /** Has the last survey's tables marked from now on, plants the canaries that are missing, and lets other tables go. */
    void install() throws SQLException;

    /** Removes all that the subscription put on the source, its ledger included, and gives a sentence for each thing. */
    List<String> uninstall() throws SQLException;

    /** Gives every row. One that is changed meanwhile may come in any committed state, or not at all: it has a marker. */
    void copy(Table table, Consumer<Row> rows) throws SQLException;

    /** Likewise for a session that has only surveyed. It changes nothing, and may give what is not committed yet. */
    default void read(Table table, Consumer<Row> rows) throws SQLException {
        copy(table, rows);
    }

    /** Whether writers wait for {@link Claim#lock}. If so, the poller waits for nothing until it has unlocked. */
    default boolean locksOutWriters() {
        return true;
    }

    /** For {@code markers=consume}. */
    Consumable consumable();

    /** For {@code markers=keep}. */
    Kept kept();

    /** Ends any call at once. Any thread may call it. */
    void abort();

    @Override
    void close();

    /** The markers that a table had at one moment, as seen from another session than the one that takes them. */
    interface Backlog {
        boolean isGone() throws SQLException;
    }

    /** Markers that are removed once their rows are delivered. */
    interface Consumable {

        /** Also before anything is installed. */
        Ledger ledger() throws SQLException;

        /** Durably. */
        void record(Ledger ledger) throws SQLException;

        /**
         * Starts over all that is marked or pending, and ends however fast writers mark. It leaves out what this session
         * has read already and has yet to acknowledge, unless that was marked again.
         */
        Scan scan() throws SQLException;

        /** Changes nothing. */
        Backlog backlog(Table table) throws SQLException;
    }

    /** Markers that are only read. Times are in seconds, on the source's clock, from any origin. */
    interface Kept {

        long now() throws SQLException;

        /** How long after a change its row has surely been read, at the latest by the scan that starts then. */
        default long bucketSeconds(Table table) {
            return 1;
        }

        /**
         * The next few of a table's markers, in any fixed order; none at the end.
         *
         * @param since buckets that ended before this time are left out
         * @param until so are those that start after this one
         * @param after the last marker of the call before
         */
        List<Marker> markers(Table table, long since, long until, @Nullable Marker after) throws SQLException;

        /** The rows of some markers of one such call. The claim is never acknowledged. */
        Claim rowsOf(Table table, List<Marker> markers) throws SQLException;
    }
}
