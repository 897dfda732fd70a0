package dev.spoor.sink;

import dev.spoor.change.Batch;
import dev.spoor.change.Bookmark;
import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's writes to one sink. It drops what the sink holds already, keeps the bookmark, and takes batches only in
 * order: after a failure it takes none, or a redelivery could commit the end of a transaction without its start.
 */
public final class Delivery {
    private final String name;
    private final Sink sink;
    private final long attempt;
    private Bookmark bookmark;
    private @Nullable Position position;
    private long nextSequence;
    private boolean insideTransaction;
    private boolean prepared;
    private @Nullable RuntimeException failure;

    /** Opens the sink. */
    public Delivery(String name, Sink sink, long attempt, Function<String, Position> positions) {
        this.name = name;
        this.sink = sink;
        this.attempt = attempt;
        this.bookmark = sink.open();
        String stored = bookmark.position();
        this.position = stored == null ? null : positions.apply(stored);
    }

    public String name() {
        return name;
    }

    public synchronized Bookmark bookmark() {
        return bookmark;
    }

    /** Whether the sink has taken the batch as the source sent it, up to its commit if it ends on one. */
    public synchronized boolean hasTaken(Batch batch) {
        Transaction end = batch.lastTransaction();
        return failure == null
                && batch.sequence() < nextSequence
                && (!end.last() || (!insideTransaction && position != null && position.covers(end.position())));
    }

    /** Why it takes no more batches, even if the route has handled that. */
    public synchronized @Nullable RuntimeException failure() {
        return failure;
    }

    /** Writes the batch, and commits if it ends on a commit. */
    public synchronized void deliver(Batch batch) {
        if (failure != null) {
            throw failure;
        }
        try {
            if (batch.attempt() != attempt || batch.sequence() != nextSequence) {
                throw SpoorException.misconfigured("The sink " + name + " got a batch twice, or out of turn."
                        + " Send each batch to it once, and give each sink of a route a name of its own.");
            }
            take(batch);
            nextSequence++;
        } catch (RuntimeException refused) {
            failure = refused;
            throw refused;
        }
    }

    private void take(Batch batch) {
        List<Transaction> transactions = batch.transactions();
        if (!prepared) {
            sink.prepare(batch.catalog(), new Progress(transactions.subList(0, 1)).bookmark());
            prepared = true;
        }
        try {
            writeAndCommit(transactions);
        } catch (SpoorException stop) {
            Position blamed = stop.position();
            if (blamed != null && !insideTransaction) {
                keepThoseBefore(blamed, transactions);
            }
            throw stop;
        }
        insideTransaction = !batch.lastTransaction().last();
    }

    /** So that the subscription stops right at the transaction that it cannot deliver. */
    @SuppressWarnings("ReferenceEquality") // The copies of several tables have equal positions.
    private void keepThoseBefore(Position blamed, List<Transaction> transactions) {
        int whole = 0;
        for (int i = 0; i < transactions.size() && transactions.get(i).position() != blamed; i++) {
            whole = transactions.get(i).last() ? i + 1 : whole;
        }
        sink.rollback();
        if (whole > 0) {
            writeAndCommit(transactions.subList(0, whole));
        }
    }

    private void writeAndCommit(List<Transaction> transactions) {
        Progress progress = new Progress(transactions);
        sink.write(progress.needed);
        Bookmark next = progress.bookmark();
        if (transactions.get(transactions.size() - 1).last()
                && (!progress.needed.isEmpty() || insideTransaction || !next.equals(bookmark))) {
            sink.commit(next);
            bookmark = next;
            position = progress.reached;
        }
    }

    /** What the sink still needs of some transactions, and its bookmark after them. */
    private final class Progress {
        final List<Transaction> needed = new ArrayList<>();

        @Nullable
        Position reached = position;

        private Map<String, TableMark> tables = bookmark.tables();
        private boolean tablesCopied;

        Progress(List<Transaction> transactions) {
            transactions.forEach(this::add);
        }

        Bookmark bookmark() {
            return new Bookmark(reached == null ? null : reached.stored(), tables);
        }

        private void add(Transaction transaction) {
            boolean covered = reached != null && reached.covers(transaction.position());
            if (transaction.kind() == Transaction.Kind.COPY) {
                addCopy(transaction);
            } else {
                if (!covered) {
                    need(transaction, true);
                }
                if (!transaction.marks().isEmpty()) {
                    transaction.marks().forEach((id, mark) -> markIf(holds(id), id, mark));
                }
            }
            // A sink that holds nothing has nothing to skip, and starts wherever the source does.
            if (transaction.last() && (!covered || tables.values().stream().noneMatch(TableMark::current))) {
                reached = transaction.position();
            }
        }

        private void addCopy(Transaction copy) {
            need(copy, false);
            copy.marks().forEach((id, mark) -> markIf(!holds(id), id, mark));
        }

        /** A sink needs the log of the tables that it holds, and the copies of those that it does not. */
        private void need(Transaction transaction, boolean held) {
            List<Change> changes = transaction.changes();
            String last = null;
            for (Change change : changes) {
                String id = change.table().id();
                if (!id.equals(last) && holds(id) != held) {
                    changes = changes.stream()
                            .filter(each -> holds(each.table().id()) == held)
                            .toList();
                    transaction = transaction.withChanges(changes);
                    break;
                }
                last = id;
            }
            if (!changes.isEmpty()) {
                needed.add(transaction);
            }
        }

        private boolean holds(String tableId) {
            TableMark mark = tables.get(tableId);
            return mark != null && mark.current();
        }

        private void markIf(boolean applies, String tableId, TableMark mark) {
            if (applies) {
                if (!tablesCopied) {
                    tables = new HashMap<>(tables);
                    tablesCopied = true;
                }
                tables.put(tableId, mark);
            }
        }
    }
}
