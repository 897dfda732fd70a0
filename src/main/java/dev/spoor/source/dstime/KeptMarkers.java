package dev.spoor.source.dstime;

import dev.spoor.change.Table;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code markers=keep}: each scan starts a little before the watermark, since a marker can show after its time. It
 * remembers the markers of that stretch, so that they are not delivered with every scan.
 */
final class KeptMarkers implements Markers {
    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final MarkerStore.Kept store;
    private final List<Table> tables;
    private final long lookBack;
    private long watermark;

    /** Sorted hashes, since a bulk load can put millions of markers into the stretch. */
    private long[] seen = {};

    KeptMarkers(MarkerStore.Kept store, List<Table> tables, Duration lookBack, DstimePosition from)
            throws SQLException {
        this.store = store;
        this.tables = tables;
        this.lookBack = lookBack.plusMillis(999).toSeconds();
        this.watermark = from.hasWatermark() ? from.watermark() : store.now();
    }

    @Override
    public Scan scan() throws SQLException {
        return new Pass(store.now());
    }

    @Override
    public DstimePosition issue(long number, @Nullable Claim delivered) {
        return new DstimePosition(number, watermark);
    }

    @Override
    public boolean movesWhenIdle() {
        return true;
    }

    @Override
    public void acknowledge(DstimePosition delivered) {
        // The watermark is in the bookmark already.
    }

    /** An open marker counts as another once its bucket has ended, so its row is read once more then. */
    private static long hash(Table table, Marker marker) {
        String text = table.id() + '\0' + marker.id() + '\0' + marker.bucket() + ' ' + marker.code() + marker.open();
        long hash = FNV_OFFSET;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return hash;
    }

    private final class Pass implements Scan {
        private final Deque<Table> left = new ArrayDeque<>(tables);
        private final LongStream.Builder settled = LongStream.builder();
        private final long now;
        private long reached;
        private @Nullable Marker last;

        Pass(long now) {
            this.now = now;
            this.reached = now;
        }

        @Override
        public @Nullable Claim next() throws SQLException {
            // The source's clock may have been put back.
            long since = Math.min(watermark, now) - lookBack;
            while (!left.isEmpty()) {
                Table table = left.element();
                List<Marker> page = store.markers(table, since, now, last);
                last = page.isEmpty() ? null : page.get(page.size() - 1);
                if (last == null) {
                    left.remove();
                }
                List<Marker> fresh = unseen(table, page);
                if (!fresh.isEmpty()) {
                    return new Watched(store.rowsOf(table, fresh), fresh);
                }
            }
            seen = settled.build().sorted().toArray();
            watermark = reached;
            return null;
        }

        private List<Marker> unseen(Table table, List<Marker> page) {
            List<Marker> fresh = new ArrayList<>();
            for (Marker marker : page) {
                long hash = hash(table, marker);
                if (Arrays.binarySearch(seen, hash) >= 0) {
                    settled.add(hash);
                } else {
                    fresh.add(marker);
                }
            }
            return fresh;
        }

        /** A busy row holds the watermark back, so that a restart finds its marker too. */
        private final class Watched implements Claim {
            private final Claim claim;
            private final List<Marker> markers;
            private Set<String> busy = Set.of();

            Watched(Claim claim, List<Marker> markers) {
                this.claim = claim;
                this.markers = markers;
            }

            @Override
            public Table table() {
                return claim.table();
            }

            @Override
            public Set<String> lock() throws SQLException {
                busy = claim.lock();
                return busy;
            }

            @Override
            public void read(Rows rows) throws SQLException {
                claim.read(rows);
            }

            @Override
            public void unlock() throws SQLException {
                claim.unlock();
                for (Marker marker : markers) {
                    if (busy.contains(marker.id())) {
                        reached = Math.min(reached, marker.bucket());
                    } else {
                        settled.add(hash(table(), marker));
                    }
                }
            }

            @Override
            public void acknowledge() {
                throw new IllegalStateException("Kept markers are never acknowledged");
            }
        }
    }
}
