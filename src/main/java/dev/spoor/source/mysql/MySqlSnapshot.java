package dev.spoor.source.mysql;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.Connections;
import dev.spoor.source.Feed;
import dev.spoor.source.Snapshot;
import dev.spoor.source.mysql.binlog.Location;
import dev.spoor.source.mysql.row.Charsets;
import dev.spoor.source.mysql.row.TableReader;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A consistent snapshot, at an exact place in the log. MariaDB tells that place. MySQL does not, so there a {@link Window}
 * puts the rows right. Tables are locked only where that will not do, since a lock holds the application's writers up.
 */
final class MySqlSnapshot implements Snapshot {
    private static final int LOCK_TIMED_OUT = 1205;
    private static final int DEADLOCK = 1213;
    private static final int READ_ONLY = 1290;
    private static final Set<Integer> TABLE_CHANGED = Set.of(1054, 1146, 1412);

    private static final int TRIES_WITHOUT_MORE_LOCKS = 3;
    private static final int LONGEST_PAUSE_SECONDS = 10;

    private final Access access;
    private final SourceCatalog catalog;
    private final Charsets charsets;
    private final List<SourceTable> tables;
    private final Decoder decoder;
    private final Feed feed;
    private final Sql reader;
    private final Set<SourceTable> locked = new LinkedHashSet<>();
    private final Map<String, SavedRows> saved = new HashMap<>();
    private Window window;
    private BinlogPosition position;
    private int failedLocks;

    MySqlSnapshot(
            Access access,
            SourceCatalog catalog,
            Charsets charsets,
            List<SourceTable> tables,
            Decoder decoder,
            Feed feed)
            throws SQLException {
        this.access = access;
        this.catalog = catalog;
        this.charsets = charsets;
        this.tables = tables;
        this.decoder = decoder;
        this.feed = feed;
        this.reader = access.sessions().open();
        this.window = new Window();
        this.position = decoder.position();
    }

    void take() throws SQLException {
        reader.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        tables.stream().filter(table -> !table.relation().transactional()).forEach(locked::add);
        for (int tries = 1; !tryToTake(tries >= TRIES_WITHOUT_MORE_LOCKS); tries++) {
            feed.awaitRoom();
            closeSaved();
        }
        catalog.requireSameIn(access.catalog());
    }

    @Override
    public BinlogPosition position() {
        return position;
    }

    @Override
    public long estimateRows(Table table) {
        return sourceOf(table).relation().estimatedRows();
    }

    @Override
    public void read(Table table, Consumer<Row> rows) {
        SavedRows kept = saved.get(table.id());
        if (kept != null) {
            kept.forEach(rows);
        } else {
            window.correct(table, all -> readInSnapshot(sourceOf(table), all), rows);
        }
    }

    @Override
    public TableMark join(Table table) {
        decoder.carry(sourceOf(table));
        return sourceOf(table).mark();
    }

    @Override
    public void close() {
        access.sessions().close(reader);
        closeSaved();
    }

    private boolean tryToTake(boolean mayLockMore) throws SQLException {
        Bearings bearings = Bearings.take(access);
        if (!bearings.settled()) {
            locked.addAll(tables);
        }
        Location end = locked.isEmpty() ? begin() : beginUnderLocks();
        if (end == null) {
            return false;
        }
        window = new Window();
        boolean exact = readWindow(bearings.position(), end);
        tables.stream().filter(table -> exact || locked.contains(table)).forEach(window::forget);
        List<SourceTable> unclear =
                tables.stream().filter(window::isUnclearAbout).toList();
        if (mayLockMore) {
            locked.addAll(unclear);
        }
        return unclear.isEmpty() && (exact || locked.containsAll(tables) || !window.hasOverflowed());
    }

    /** Returns whether the snapshot is known to see just what was logged before the end. */
    private boolean readWindow(BinlogPosition start, Location end) throws SQLException {
        List<String> ids = catalog.tables().stream().map(SourceTable::id).toList();
        Carried all = new Carried(access, catalog, end, ids, new HashMap<>());
        try (Decoder reading = new Decoder(access, all, charsets, window, start, end)) {
            Watch watch = new Watch(access, window);
            catalog.tables().forEach(watch::carry);
            reading.guardWith(watch);
            reading.follow(end, feed::awaitRoom);
            position = reading.position();
            return access.server().isMariaDb() && !reading.sawXaCommit();
        }
    }

    /** Gives a place after all that the snapshot sees. */
    private Location begin() throws SQLException {
        reader.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        return access.server().isMariaDb()
                ? Bearings.snapshotLocation(reader)
                : Head.read(reader, access.server()).location();
    }

    /** Null if the locks were not to be had at once. They are not FLUSH TABLES, which would queue writers behind a long query. */
    private @Nullable Location beginUnderLocks() throws SQLException {
        Sql locker = access.sessions().open();
        try {
            if (!lock(locker)) {
                return null;
            }
            Location end = begin();
            for (SourceTable table : locked) {
                if (!table.relation().transactional()) {
                    SavedRows rows = new SavedRows();
                    saved.put(table.id(), rows);
                    new TableReader(locker, table.relation(), table.table(), charsets).read(rows::add);
                }
            }
            return end;
        } finally {
            access.sessions().close(locker);
        }
    }

    private boolean lock(Sql locker) throws SQLException {
        // On MySQL a steady flow of writers starves a lock for reading. One for writing has its turn.
        String mode = !access.server().isMariaDb() && failedLocks % 2 == 1 ? " WRITE" : " READ";
        Connections.set(locker, Map.of("lock_wait_timeout", "1"));
        try {
            locker.execute(locked.stream()
                    .map(table -> table.relation().quoted() + mode)
                    .collect(Collectors.joining(", ", "LOCK TABLES ", "")));
            return true;
        } catch (SQLException failure) {
            if (TABLE_CHANGED.contains(failure.getErrorCode())) {
                throw SpoorException.outdated("A table is gone.");
            }
            if (!Set.of(LOCK_TIMED_OUT, DEADLOCK, READ_ONLY).contains(failure.getErrorCode())) {
                throw failure;
            }
        }
        if (++failedLocks == 2) {
            feed.notice(access.place() + ": the copy waits for the transactions that write to "
                    + locked.stream().limit(10).toList() + ", which it has to lock for a moment.");
        }
        // The writers get more time than they were held up.
        for (int tenths = 0; tenths < 10 * Math.min(failedLocks, LONGEST_PAUSE_SECONDS); tenths++) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            feed.awaitRoom();
        }
        return false;
    }

    /** Going back to a savepoint lets go of the table, so that the application's DDL waits no longer than its copy takes. */
    private void readInSnapshot(SourceTable table, Consumer<Row> rows) {
        try {
            reader.execute("SAVEPOINT before_table");
            new TableReader(reader, table.relation(), table.table(), charsets).read(rows);
            reader.execute("ROLLBACK TO SAVEPOINT before_table");
        } catch (SQLException failure) {
            throw TABLE_CHANGED.contains(failure.getErrorCode())
                    ? SpoorException.outdated("The snapshot no longer serves for " + table + ".")
                    : access.options().database().explain(failure);
        }
    }

    private void closeSaved() {
        saved.values().forEach(SavedRows::close);
        saved.clear();
    }

    private SourceTable sourceOf(Table table) {
        return requireNonNull(catalog.table(table.id()));
    }
}
