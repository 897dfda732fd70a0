package dev.spoor.trial;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Change;
import dev.spoor.change.Finding;
import dev.spoor.change.Transaction;
import dev.spoor.sink.Sink;
import java.util.ArrayList;
import java.util.List;

/** A sink that only shows what it would have written. */
final class TrialSink implements Sink {
    private final List<Change> written = new ArrayList<>();

    /** What was written since the last call. */
    List<Change> take() {
        List<Change> taken = List.copyOf(written);
        written.clear();
        return taken;
    }

    @Override
    public void write(List<Transaction> transactions) {
        transactions.forEach(transaction -> written.addAll(transaction.changes()));
    }

    @Override
    public Bookmark open() {
        return Bookmark.NONE;
    }

    @Override
    public Bookmark peek() {
        return Bookmark.NONE;
    }

    @Override
    public List<Finding> check(Catalog catalog, Bookmark bookmark) {
        return List.of();
    }

    @Override
    public void prepare(Catalog catalog, Bookmark bookmark) {}

    @Override
    public void commit(Bookmark bookmark) {}

    @Override
    public void rollback() {
        written.clear();
    }

    @Override
    public boolean forget() {
        return false;
    }

    @Override
    public void interrupt() {}

    @Override
    public void close() {}
}
