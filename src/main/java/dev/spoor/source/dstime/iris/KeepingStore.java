package dev.spoor.source.dstime.iris;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Finding;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.source.dstime.Claim;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.MarkedTable;
import dev.spoor.source.dstime.Marker;
import dev.spoor.source.dstime.MarkerStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code markers=keep}, by SELECT alone. Ids and markers are listed on a connection that reads what is not committed,
 * so no row holds them up. Rows are read on another, with READ COMMITTED, which fails at once on a busy one.
 */
final class KeepingStore implements MarkerStore, MarkerStore.Kept {
    static final String MARKERS = "%SYSTEM.DSTIME";

    /** ObjectId is declared as binary, and holds text. */
    static final String OF_CLASS =
            "CAST(ObjectId AS VARCHAR(512)), DSTIME, FilingOp FROM " + MARKERS + " WHERE ClassName = ?";

    private static final String CANARY = "||spoor";
    private static final long SECONDS_A_DAY = 86_400;

    private final DstimeOptions options;
    private final Session listing;
    private final Session committed;
    private final Map<String, IrisTable> tables = new HashMap<>();

    /** By table, the rows that were busy. A copy's have no marker to bring them back, and a rollback takes one away. */
    private final Map<String, Set<String>> owed = new HashMap<>();

    private final Deque<Marker> owedLeft = new ArrayDeque<>();
    private final Deque<String> classesLeft = new ArrayDeque<>();
    private Session.@Nullable Cursor cursor;

    KeepingStore(DstimeOptions options, Session listing, Session committed) {
        this.options = options;
        this.listing = listing;
        this.committed = committed;
    }

    @Override
    public void lease() {
        // Readers do not disturb each other, and the sinks fence a second instance.
    }

    @Override
    public Survey survey() throws SQLException {
        Preflight preflight = new Preflight(listing, options);
        List<Finding> findings = new ArrayList<>(preflight.findings());
        List<MarkedTable> marked = new ArrayList<>();
        for (IrisTable table : preflight.tables()) {
            tables.putIfAbsent(table.quoted(), table);
            if (!table.equals(known(table.table()))) {
                throw SpoorException.outdated("The table " + table + " has changed.");
            }
            if (isConsumed(table)) {
                findings.add(new Finding(
                        options.place(),
                        "A subscription with markers=consume removes the markers of " + table + ".",
                        "Add this route's sink to that subscription's route, or remove it with 'spoor drop'."));
            }
            marked.add(new MarkedTable(table.table(), table.className(), "kept", 0));
        }
        return new Survey(options.database().toString(), marked, findings);
    }

    @Override
    public List<Finding> probe() throws SQLException {
        return new Probes(options, listing).ofKeeping(List.copyOf(tables.values()), now());
    }

    @Override
    public void install() {
        // It may only read.
    }

    @Override
    public List<String> uninstall() {
        return List.of();
    }

    @Override
    public void copy(Table table, Consumer<Row> rows) throws SQLException {
        new RowReader(listing, known(table), options.place())
                .allIds(ids -> read(table, ids).values().forEach(rows));
    }

    @Override
    public Consumable consumable() {
        throw new IllegalStateException("These markers are kept");
    }

    @Override
    public Kept kept() {
        return this;
    }

    /** $ZTIMESTAMP is the day and the second in UTC, which buckets are made of. */
    @Override
    public long now() throws SQLException {
        String[] parts = listing.texts("SELECT $ZTIMESTAMP").get(0).split("[,.]", -1);
        return Long.parseLong(parts[0]) * SECONDS_A_DAY + Long.parseLong("0" + parts[1]);
    }

    @Override
    public long bucketSeconds(Table table) {
        return known(table).interval();
    }

    /** The call before has left its cursor open, since SQL has no sure order for ids to page by. */
    @Override
    public List<Marker> markers(Table table, long since, long until, @Nullable Marker after) throws SQLException {
        IrisTable marked = known(table);
        if (after == null) {
            classesLeft.addAll(marked.markedUnder());
            owedOf(table).forEach(id -> owedLeft.add(new Marker(id, until, Marker.UPDATE, true)));
        }
        List<Marker> page = new ArrayList<>();
        while (page.size() < RowReader.MOST_IDS && (cursor != null || !classesLeft.isEmpty())) {
            if (cursor == null) {
                cursor = listing.cursor(
                        "SELECT " + OF_CLASS + " AND DSTIME BETWEEN ? AND ?",
                        classesLeft.remove(),
                        since - marked.interval() + 1,
                        until);
            } else if (cursor.rows().next()) {
                page.add(marker(cursor.rows(), marked, until));
            } else {
                cursor.close();
                cursor = null;
            }
        }
        while (page.size() < RowReader.MOST_IDS && !owedLeft.isEmpty()) {
            page.add(owedLeft.remove());
        }
        return page;
    }

    @Override
    public Claim rowsOf(Table table, List<Marker> markers) {
        Map<String, Integer> codes = new LinkedHashMap<>();
        markers.forEach(marker -> codes.put(marker.id(), marker.code()));
        return new Claim() {
            private Map<String, Row> found = Map.of();

            @Override
            public Table table() {
                return table;
            }

            /** Only reading shows that a row is busy. */
            @Override
            public Set<String> lock() throws SQLException {
                found = KeepingStore.this.read(table, List.copyOf(codes.keySet()));
                Set<String> busy = new HashSet<>(codes.keySet());
                busy.retainAll(owedOf(table));
                codes.keySet().removeAll(busy);
                return busy;
            }

            @Override
            public void read(Rows rows) {
                known(table).tell(rows, codes, found);
            }

            @Override
            public void unlock() {
                // It holds no locks.
            }

            @Override
            public void acknowledge() {
                throw new IllegalStateException("These markers are kept");
            }
        };
    }

    @Override
    public void abort() {
        listing.abort();
        committed.abort();
    }

    @Override
    public void close() {
        listing.close();
        committed.close();
    }

    static Marker marker(ResultSet row, IrisTable table, long now) throws SQLException {
        long bucket = row.getLong(2);
        return new Marker(Session.text(row, 1), bucket, row.getInt(3), bucket + table.interval() > now);
    }

    /** Leaves the busy rows out, and owes them. */
    private Map<String, Row> read(Table table, List<String> ids) throws SQLException {
        try {
            Map<String, Row> found = new RowReader(committed, known(table), options.place()).rows(ids);
            ids.forEach(owedOf(table)::remove);
            return found;
        } catch (SQLException failure) {
            if (Session.codeOf(failure) != Session.ROW_IS_LOCKED) {
                throw failure;
            }
        }
        Map<String, Row> found = new LinkedHashMap<>();
        if (ids.size() == 1) {
            owedOf(table).addAll(ids);
        } else {
            found.putAll(read(table, ids.subList(0, ids.size() / 2)));
            found.putAll(read(table, ids.subList(ids.size() / 2, ids.size())));
        }
        return found;
    }

    private boolean isConsumed(IrisTable table) throws SQLException {
        for (String className : table.markedUnder()) {
            if (listing.texts("SELECT " + OF_CLASS + " AND DSTIME = 0 AND FilingOp = 2", className)
                    .contains(CANARY)) {
                return true;
            }
        }
        return false;
    }

    private IrisTable known(Table table) {
        return requireNonNull(tables.get(table.id()));
    }

    private Set<String> owedOf(Table table) {
        return owed.computeIfAbsent(table.id(), id -> new LinkedHashSet<>());
    }
}
