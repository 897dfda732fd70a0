package dev.spoor.filter;

import dev.spoor.change.Change;
import dev.spoor.change.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the changes that leave a {@link TableFilter}. While they are the ones that came in, it copies nothing. */
public final class Outlet implements Consumer<Change> {
    private final Transaction transaction;
    private final List<Change> incoming;
    private final int size;
    private int index = -1;
    private @Nullable Change inHand;
    private int unchanged;
    private @Nullable List<Change> outgoing;

    Outlet(Transaction transaction) {
        this.transaction = transaction;
        this.incoming = transaction.changes();
        this.size = incoming.size();
    }

    /** The transaction as it came in. */
    public Transaction transaction() {
        return transaction;
    }

    /** The place in it of the change in hand. */
    public int index() {
        return index;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the very same change can be shared.
    public void accept(Change change) {
        if (outgoing == null) {
            if (unchanged == index && inHand == change) {
                unchanged++;
                return;
            }
            outgoing = new ArrayList<>(size);
            for (int i = 0; i < unchanged; i++) {
                outgoing.add(incoming.get(i));
            }
        }
        outgoing.add(change);
    }

    @Nullable
    Change next() {
        inHand = ++index < size ? incoming.get(index) : null;
        return inHand;
    }

    Transaction result() {
        if (outgoing != null) {
            return transaction.withChanges(outgoing);
        }
        return unchanged == size ? transaction : transaction.withChanges(incoming.subList(0, unchanged));
    }
}
