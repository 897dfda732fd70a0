package dev.spoor.source.dstime;

import dev.spoor.source.dstime.MarkerStore.Ledger;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** {@code markers=consume}: a claim is acknowledged once every sink holds its rows, however much later that is. */
final class ConsumedMarkers implements Markers {
    private record InFlight(long number, Claim claim) {}

    private final MarkerStore.Consumable store;
    private final Deque<InFlight> inFlight = new ArrayDeque<>();
    private Ledger ledger;

    ConsumedMarkers(MarkerStore.Consumable store) throws SQLException {
        this.store = store;
        this.ledger = store.ledger();
    }

    @Override
    public Scan scan() throws SQLException {
        return store.scan();
    }

    @Override
    public DstimePosition issue(long number, @Nullable Claim delivered) throws SQLException {
        record(new Ledger(ledger.acknowledged(), number));
        if (delivered != null) {
            inFlight.add(new InFlight(number, delivered));
        }
        return new DstimePosition(number, DstimePosition.NO_WATERMARK);
    }

    @Override
    public boolean movesWhenIdle() {
        return false;
    }

    @Override
    public void acknowledge(DstimePosition delivered) throws SQLException {
        while (!inFlight.isEmpty() && inFlight.element().number() <= delivered.number()) {
            // The ledger first: a sink that is behind it must know that markers may be gone.
            if (ledger.acknowledged() < delivered.number()) {
                record(new Ledger(delivered.number(), ledger.issued()));
            }
            inFlight.remove().claim().acknowledge();
        }
    }

    private void record(Ledger next) throws SQLException {
        store.record(next);
        ledger = next;
    }
}
