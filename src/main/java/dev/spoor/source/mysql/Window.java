package dev.spoor.source.mysql;

import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.source.Feed;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The changes that were logged in the moment when a snapshot was made, and that it may or may not see. The log has whole
 * rows, so putting each changed key's last row in place of the snapshot's gives the table as of the moment's end.
 */
final class Window implements Feed {
    private static final long LARGEST_BYTES = 4 << 20;

    private final Map<String, Map<Key, Optional<Row>>> lastRows = new HashMap<>();
    private final Set<String> unclear = new HashSet<>();
    private long bytes;

    private record Key(Row row, List<Integer> columns) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && row.matches(key.row, indexes());
        }

        @Override
        public int hashCode() {
            return row.hash(indexes());
        }

        private int[] indexes() {
            return columns.stream().mapToInt(Integer::intValue).toArray();
        }
    }

    /** Whether it has given up on a large transaction. */
    boolean hasOverflowed() {
        return bytes > LARGEST_BYTES;
    }

    /** Whether the table has changed in a way that cannot be put right: with no key, or by a cascade. */
    boolean isUnclearAbout(SourceTable table) {
        return unclear.contains(table.id());
    }

    /** Gives the rows that the reading has, put right. */
    void correct(Table table, Consumer<Consumer<Row>> reading, Consumer<Row> rows) {
        Map<Key, Optional<Row>> changed = lastRows.get(table.id());
        if (changed == null) {
            reading.accept(rows);
            return;
        }
        reading.accept(row -> {
            if (!changed.containsKey(new Key(row, table.key()))) {
                rows.accept(row);
            }
        });
        changed.values().forEach(last -> last.ifPresent(rows));
    }

    /** The snapshot has read this table under a lock, or is known to see just the changes up to the end. */
    void forget(SourceTable table) {
        lastRows.remove(table.id());
        unclear.remove(table.id());
    }

    @Override
    public void add(Transaction transaction, long weightInBytes) {
        bytes += weightInBytes;
        if (!hasOverflowed()) {
            transaction.changes().forEach(this::add);
        }
    }

    private void add(Change change) {
        if (change instanceof Cascade cascade) {
            cascade.tables().forEach(table -> unclear.add(table.id()));
        }
        Table table = change.table();
        if (!(change instanceof RowChange row && isWhole(row)) || table.key().isEmpty()) {
            unclear.add(table.id());
        }
        if (change instanceof RowChange row) {
            Map<Key, Optional<Row>> changed = lastRows.computeIfAbsent(table.id(), id -> new LinkedHashMap<>());
            changed.put(new Key(row.locator(), table.key()), Optional.empty());
            changed.put(new Key(row.row(), table.key()), Optional.ofNullable(row.after()));
        }
    }

    private static boolean isWhole(RowChange change) {
        Row after = change.after();
        return after == null || IntStream.range(0, after.size()).noneMatch(after::isAbsent);
    }

    @Override
    public boolean awaitRoom(Duration patience) {
        return true;
    }

    @Override
    public void advance(Position position) {}

    @Override
    public void mark(String tableId, TableMark mark) {}

    @Override
    public void awaitDelivered() {}

    @Override
    public @Nullable Position delivered() {
        return null;
    }

    @Override
    public void notice(String message) {}

    @Override
    public void copying(String table, int tablesDone, int tables, long rows, long estimatedRows) {}
}
