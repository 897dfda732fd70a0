package dev.spoor.sink.jdbc;

import dev.spoor.change.RowChange;
import dev.spoor.sink.jdbc.Spool.Taker;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Pairs the rows of two spools off, one with one, and gives those that are left over. What does not fit in memory is
 * first split by a hash, so that partners stay together.
 *
 * @param identity is the same for partners
 * @param memory in bytes
 */
record Pairing(Function<RowChange, String> identity, long memory) {
    private static final int BYTES_PER_ENTRY = 100;
    private static final int MOST_PARTS = 32;

    /** Rows that are still together after so many splits are mostly the same, and take the room of one. */
    private static final int MOST_SPLITS = 6;

    void run(Spool left, Spool right, Taker<RowChange> onlyLeft, Taker<RowChange> onlyRight) throws SQLException {
        run(left, right, onlyLeft, onlyRight, 0);
    }

    private void run(Spool left, Spool right, Taker<RowChange> onlyLeft, Taker<RowChange> onlyRight, int splits)
            throws SQLException {
        long needed = left.weight() + BYTES_PER_ENTRY * left.size();
        if (needed <= memory || splits == MOST_SPLITS) {
            inMemory(left, right, onlyLeft, onlyRight);
            return;
        }
        int parts = (int) Math.min(MOST_PARTS, 2 * needed / memory);
        List<Spool> all = Stream.generate(Spool::new).limit(2L * parts).toList();
        try {
            left.forEach(row -> all.get(partOf(row, parts, splits)).add(row));
            right.forEach(row -> all.get(parts + partOf(row, parts, splits)).add(row));
            for (int part = 0; part < parts; part++) {
                run(all.get(part), all.get(parts + part), onlyLeft, onlyRight, splits + 1);
            }
        } finally {
            all.forEach(Spool::close);
        }
    }

    private int partOf(RowChange row, int parts, int splits) {
        return new SplittableRandom(((long) splits << 32) + identity.apply(row).hashCode()).nextInt(parts);
    }

    private void inMemory(Spool left, Spool right, Taker<RowChange> onlyLeft, Taker<RowChange> onlyRight)
            throws SQLException {
        Map<String, Long> unpaired = new HashMap<>();
        left.forEach(row -> unpaired.merge(identity.apply(row), 1L, Long::sum));
        right.forEach(row -> {
            if (!takeOne(unpaired, row)) {
                onlyRight.take(row);
            }
        });
        if (!unpaired.isEmpty()) {
            left.forEach(row -> {
                if (takeOne(unpaired, row)) {
                    onlyLeft.take(row);
                }
            });
        }
    }

    private boolean takeOne(Map<String, Long> counts, RowChange row) {
        String key = identity.apply(row);
        Long count = counts.remove(key);
        if (count != null && count > 1) {
            counts.put(key, count - 1);
        }
        return count != null;
    }
}
