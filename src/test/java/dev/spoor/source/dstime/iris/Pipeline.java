package dev.spoor.source.dstime.iris;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.Finding;
import dev.spoor.change.Position;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TableMark;
import dev.spoor.change.TablePatterns;
import dev.spoor.change.Transaction;
import dev.spoor.jdbc.Database;
import dev.spoor.source.Capture;
import dev.spoor.source.Feed;
import dev.spoor.source.dstime.DstimeLog;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.DstimeOptions.Keep;
import dev.spoor.source.dstime.DstimeSource;
import dev.spoor.testing.Await;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real poller and the real adapter, on one thread, into a sink that is a few maps. */
final class Pipeline implements Feed {
    private final DstimeSource source;
    private final Deque<Transaction> undelivered = new ArrayDeque<>();
    private final Map<String, Map<String, Map<String, @Nullable String>>> rows = new TreeMap<>();
    private final Map<String, TableMark> marks = new HashMap<>();
    private final List<RowChange> history = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private Runnable whileWaiting = () -> {
        throw new AssertionError("It waits for an open transaction: " + notices);
    };
    private @Nullable Position delivered;
    private int copies;

    Pipeline(DstimeOptions options) {
        source = new DstimeSource(options);
    }

    static DstimeOptions options(
            String name, String url, String user, String password, String tables, @Nullable Keep keep) {
        return new DstimeOptions(
                name,
                new Database("source of " + name, url, user, password),
                tables.isEmpty() ? null : new TablePatterns(tables),
                true,
                Duration.ZERO,
                keep,
                "row_id");
    }

    DstimeSource source() {
        return source;
    }

    /** Runs once all that is not busy has been delivered, if a catch-up has to wait. */
    void whileWaiting(Runnable action) {
        whileWaiting = action;
    }

    /** As {@code run --until-caught-up}. */
    void catchUp() {
        for (int attempt = 0; attempt < 10; attempt++) {
            try {
                attempt(log -> {});
                return;
            } catch (SpoorException failure) {
                if (failure.kind() != SpoorException.Kind.OUTDATED) {
                    throw failure;
                }
            }
        }
        throw new AssertionError("It starts over again and again: " + notices);
    }

    /** Catches up, and then lets the caller take more steps. What is not delivered when it fails is lost. */
    void attempt(Consumer<DstimeLog> then) {
        try (DstimeLog log = onceFree(source::open)) {
            new Capture(log, log.resume(bookmarks()), this, Capture.Again.NONE).run(true);
            then.accept(log);
            awaitDelivered();
            log.release(this);
        } finally {
            undelivered.clear();
        }
    }

    List<String> drop() {
        return onceFree(source::drop);
    }

    /** A server frees the lease a moment after its connection was closed. */
    private static <T> T onceFree(Supplier<T> leasing) {
        List<T> result = new ArrayList<>();
        Await.until("the lease", () -> {
            try {
                return result.add(leasing.get());
            } catch (SpoorException failure) {
                if (failure.kind() != SpoorException.Kind.HELD) {
                    throw failure;
                }
                return false;
            }
        });
        return result.get(0);
    }

    List<Finding> check() {
        return source.check(bookmarks()).findings();
    }

    /** By id. A table is named as {@code schema.table}. */
    Map<String, Map<String, @Nullable String>> rows(String table) {
        return rows.getOrDefault(table, Map.of());
    }

    /** As {@code ID=VALUE}. */
    List<String> values(String table, String column) {
        return rows(table).entrySet().stream()
                .map(row -> row.getKey() + "=" + row.getValue().get(column))
                .toList();
    }

    /** Every row that was delivered, those of copies too. */
    List<RowChange> history() {
        return history;
    }

    List<String> notices() {
        return notices;
    }

    int copies() {
        return copies;
    }

    /** As the timer for reconciling would. */
    void outdateCopies() {
        marks.replaceAll((table, mark) -> mark.outdated());
    }

    /** Commits the oldest transaction, if it is whole. */
    boolean deliverOne() {
        if (undelivered.stream().noneMatch(Transaction::last)) {
            return false;
        }
        Transaction fragment;
        do {
            fragment = undelivered.remove();
            fragment.changes().forEach(this::apply);
        } while (!fragment.last());
        marks.putAll(fragment.marks());
        if (delivered == null || fragment.position().covers(delivered)) {
            delivered = fragment.position();
        }
        return true;
    }

    @Override
    public void add(Transaction transaction, long weightInBytes) {
        undelivered.add(transaction);
    }

    @Override
    public boolean awaitRoom(Duration patience) {
        return true;
    }

    @Override
    public void advance(Position position) {
        add(Transaction.progress(position, Map.of()), 0);
    }

    @Override
    public void mark(String tableId, TableMark mark) {
        marks.put(tableId, mark);
    }

    @Override
    public void awaitDelivered() {
        while (deliverOne()) {
            // On to the next.
        }
    }

    @Override
    public @Nullable Position delivered() {
        return delivered;
    }

    @Override
    public void notice(String message) {
        notices.add(message);
        if (message.contains("waiting for open transactions")) {
            awaitDelivered();
            whileWaiting.run();
        }
    }

    @Override
    public void copying(String table, int tablesDone, int tables, long copied, long estimatedRows) {
        // Nobody watches.
    }

    private Map<String, Bookmark> bookmarks() {
        return Map.of("maps", new Bookmark(delivered == null ? null : delivered.stored(), marks));
    }

    private void apply(Change change) {
        Map<String, Map<String, @Nullable String>> table =
                rows.computeIfAbsent(change.table().toString(), name -> new TreeMap<>());
        if (change instanceof Change.RefreshBegin) {
            copies++;
            table.clear();
        } else if (change instanceof RowChange row) {
            history.add(row);
            String id = requireNonNull(row.row().text(0));
            if (table.remove(id) != null && !row.lenient()) {
                throw new AssertionError("A copy has the row " + id + " twice");
            }
            if (row.after() != null) {
                table.put(id, valuesOf(row));
            }
        }
    }

    static Map<String, @Nullable String> valuesOf(RowChange change) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (Column column : change.table().columns()) {
            values.put(column.name(), change.row().text(values.size()));
        }
        return values;
    }
}
