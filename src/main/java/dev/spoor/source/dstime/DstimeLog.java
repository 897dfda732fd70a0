package dev.spoor.source.dstime;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Counter;
import dev.spoor.change.Finding;
import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.SpoorException.Kind;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.source.Feed;
import dev.spoor.source.Log;
import dev.spoor.source.Snapshot;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One attempt at polling a marker store: it says when the poller steps, and when the tables are looked over. */
public final class DstimeLog implements Log {
    private static final Duration ACKNOWLEDGE_INTERVAL = Duration.ofMillis(200);
    private static final Duration SHORTEST_WATCH_INTERVAL = Duration.ofSeconds(2);

    /** With thousands of tables, looking them over takes at most this share of the time. */
    private static final int WATCH_SHARE = 20;

    private final DstimeOptions options;
    private final MarkerStore store;
    private final DstimeSource.Connector connector;
    private final Clock clock;
    private @Nullable Resumption resumption;
    private @Nullable TableWatch watch;
    private @Nullable Poller poller;
    private long watchDue;

    /** Whether the session is between two steps, and so is fit to acknowledge. */
    private boolean resting;

    private boolean interrupted;

    DstimeLog(DstimeOptions options, MarkerStore store, DstimeSource.Connector connector, Clock clock) {
        this.connector = connector;
        this.options = options;
        this.store = store;
        this.clock = clock;
    }

    @Override
    public Start resume(Map<String, Bookmark> bookmarks) {
        try {
            Resumption resumed = new Resumption(options, store, bookmarks, clock.instant());
            Finding.requireNone(Kind.STOPPED, resumed.gaps());
            Finding.requireNone(Kind.MISCONFIGURED, resumed.survey().findings());
            resumption = resumed;
            return resumed.start();
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    @Override
    public void attach(Feed feed) {
        Resumption resumed = requireNonNull(resumption);
        resumed.news().forEach(news -> feed.notice(options.place() + ": " + news));
        try {
            store.install();
            watch = new TableWatch(options, store, feed, clock, resumed);
            lookOverTables();
            poller = new Poller(store, markers(resumed), feed, clock, resumed);
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    /** For a caller that takes the steps itself, instead of {@link #follow}. */
    public Poller poller() {
        return requireNonNull(poller);
    }

    /** Fails as outdated if a table has come, gone or changed its shape, or needs reconciling. */
    public void lookOverTables() throws SQLException {
        long began = System.nanoTime();
        requireNonNull(watch).look();
        long ended = System.nanoTime();
        watchDue = ended + Math.max(SHORTEST_WATCH_INTERVAL.toNanos(), WATCH_SHARE * (ended - began));
    }

    /** The reader owns the session, so the tables are looked at in another. */
    @Override
    public boolean mayExplainAStop() {
        try (MarkerStore other = connector.connect(options)) {
            Set<Table> now =
                    other.survey().tables().stream().map(MarkedTable::table).collect(Collectors.toSet());
            return !now.containsAll(requireNonNull(resumption).tables());
        } catch (SQLException | SpoorException unknown) {
            return false;
        }
    }

    @Override
    public List<Counter> counters() {
        return store.counters();
    }

    /** Markers have no end to name: {@link #follow} takes any position to mean all that was committed before. */
    @Override
    public Position end() {
        return poller().position();
    }

    @Override
    public void follow(@Nullable Position until, Feed feed) {
        try {
            for (long scans = 1; ; scans++) {
                long began = System.nanoTime();
                scan(feed);
                if (until != null && poller().isCaughtUp()) {
                    break;
                }
                if (until != null && scans == 2 && !poller().awaited().isEmpty()) {
                    feed.notice(options.place() + ": waiting for open transactions that hold marked rows of "
                            + String.join(", ", poller().awaited()) + ".");
                }
                long delay = options.delay().toNanos();
                restUntil(began + (until == null ? delay : Math.min(delay, ACKNOWLEDGE_INTERVAL.toNanos())));
            }
            lookOverTables();
            poller().flushPosition();
            setResting(true);
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    /** A table is copied as it is when its turn comes. The markers since the install, all still there, do the rest. */
    @Override
    public Snapshot snapshot(List<Table> copied) {
        TableWatch tables = requireNonNull(watch);
        return new Snapshot() {
            @Override
            public Position position() {
                return poller().position();
            }

            @Override
            public long estimateRows(Table table) {
                return tables.seen(table).estimatedRows();
            }

            @Override
            public void read(Table table, Consumer<Row> rows) {
                try {
                    store.copy(table, rows);
                } catch (SQLException failure) {
                    throw options.database().explain(failure);
                }
            }

            @Override
            public TableMark join(Table table) {
                return tables.copied(table);
            }

            @Override
            public void close() {
                // It holds nothing between tables.
            }
        };
    }

    @Override
    public synchronized void release(Feed feed) {
        try {
            if (resting) {
                poller().acknowledge();
            }
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    @Override
    public synchronized void interrupt() {
        interrupted = true;
        notifyAll();
        if (!resting) {
            store.abort();
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private Markers markers(Resumption resumed) throws SQLException {
        if (options.keep() == null) {
            return new ConsumedMarkers(store.consumable());
        }
        return new KeptMarkers(store.kept(), resumed.tables(), options.keep().lookBack(), resumed.position());
    }

    /** It takes a step before it looks at the tables, so that even the shortest reconcileEvery lets markers through. */
    private void scan(Feed feed) throws SQLException {
        for (boolean more = true; more; ) {
            setResting(true);
            feed.awaitRoom();
            setResting(false);
            more = poller().step();
            if (System.nanoTime() - watchDue >= 0) {
                lookOverTables();
            }
        }
    }

    private void restUntil(long due) throws SQLException {
        for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
            nap(Math.min(left, ACKNOWLEDGE_INTERVAL.toNanos()));
            poller().acknowledge();
        }
    }

    private synchronized void nap(long nanos) {
        setResting(true);
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        } catch (InterruptedException shutdown) {
            Thread.currentThread().interrupt();
            interrupted = true;
        }
        setResting(false);
    }

    private synchronized void setResting(boolean now) {
        if (interrupted) {
            throw new CancellationException("The attempt has ended");
        }
        resting = now;
    }
}
