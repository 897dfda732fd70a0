package dev.spoor.verify;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.sink.Mending;
import dev.spoor.sink.Sink;
import dev.spoor.verify.Verdict.Counts;
import dev.spoor.verify.Verdict.Repaired;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attempt's repair of one sink. It takes the copies of the ordered tables out of the stream, each for a {@link Patch}. */
final class Mender implements Mending {
    private final Map<String, Order> due = new HashMap<>();
    private final Set<String> ids;
    private final BiConsumer<Order, Repaired> done;
    private final Map<String, Patch> patches = new HashMap<>();
    private final Map<Order, Repaired> written = new ConcurrentHashMap<>();

    Mender(List<Order> orders, BiConsumer<Order, Repaired> done) {
        orders.forEach(order -> due.put(order.table(), order));
        this.ids = orders.stream().map(Order::tableId).collect(Collectors.toSet());
        this.done = done;
    }

    @Override
    public boolean wantsCopyOf(String tableId) {
        return ids.contains(tableId);
    }

    @Override
    public void write(Sink sink, Bookmark bookmark, List<Transaction> transactions) {
        if (due.isEmpty() && transactions.stream().noneMatch(each -> each.kind() == Transaction.Kind.COPY)) {
            sink.write(transactions);
            return;
        }
        List<Transaction> passing = new ArrayList<>();
        for (Transaction transaction : transactions) {
            Table copied = transaction.kind() == Transaction.Kind.COPY
                            && !transaction.changes().isEmpty()
                    ? transaction.changes().get(0).table()
                    : null;
            if (copied != null && ids.contains(copied.id()) && bookmark.holds(copied.id())) {
                sink.write(passing);
                passing = new ArrayList<>();
                patch(sink, transaction);
            } else {
                passing.add(copied == null ? forgiving(transaction) : noteNewCopy(transaction));
            }
        }
        sink.write(passing);
    }

    @Override
    public void rolledBack() {
        written.clear();
        patches.values().forEach(Patch::close);
        patches.clear();
    }

    @Override
    public void committed() {
        written.forEach((order, repaired) -> {
            due.remove(order.table());
            done.accept(order, repaired);
        });
        written.clear();
    }

    /** Any thread may call it. */
    boolean awaitsCommit() {
        return !written.isEmpty();
    }

    private void patch(Sink sink, Transaction copy) {
        Table table = null;
        Patch patch = null;
        for (Change change : copy.changes()) {
            if (!isOf(change, table)) {
                table = change.table();
                patch = patches.get(table.toString());
            }
            Order order =
                    change instanceof RowChange ? null : due.get(change.table().toString());
            if (change instanceof RowChange row && patch != null) {
                patch.add(row);
            } else if (change instanceof Change.RefreshBegin && order != null) {
                patch = new Patch(sink, order, change.table());
                patches.put(order.table(), patch);
            } else if (change instanceof Change.RefreshEnd && order != null && patch != null) {
                written.put(order, patch.apply(copy));
                patches.remove(order.table());
                patch.close();
                patch = null;
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // All changes to a table share its instance.
    private static boolean isOf(Change change, @Nullable Table table) {
        return change.table() == table;
    }

    /** A table that has come to need a new copy meanwhile needs no repair. */
    private Transaction noteNewCopy(Transaction copy) {
        for (Change change : copy.changes()) {
            Order order =
                    change instanceof Change.RefreshEnd ? due.get(change.table().toString()) : null;
            if (order != null) {
                written.put(order, new Repaired(Counts.NONE, Counts.NONE));
            }
        }
        return copy;
    }

    /** The log comes first, up to the snapshot, and must not stop at the very rows that are about to be mended. */
    private Transaction forgiving(Transaction transaction) {
        List<Change> changes = new ArrayList<>(transaction.changes().size());
        for (Change change : transaction.changes()) {
            Order order =
                    ids.contains(change.table().id()) ? due.get(change.table().toString()) : null;
            boolean forgiven = order != null && order.spared().isEmpty() && !written.containsKey(order);
            changes.add(forgiven && change instanceof RowChange row ? forgiving(row) : change);
        }
        return transaction.withChanges(changes);
    }

    private static RowChange forgiving(RowChange change) {
        if (change.expect() == Expect.IF_PRESENT) {
            return change;
        }
        boolean partial = change.operation() == RowChange.Operation.UPDATE
                && IntStream.range(0, change.row().size())
                        .anyMatch(column -> change.row().isAbsent(column)
                                && !change.table().columns().get(column).isGenerated());
        return change.expecting(partial ? Expect.IF_PRESENT : Expect.EITHER);
    }
}
