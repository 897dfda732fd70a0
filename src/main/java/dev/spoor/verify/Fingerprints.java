package dev.spoor.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.sink.Mirror.Replica;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hashes one table's rows so that the source's and the target's come out alike. Any thread may call it. */
final class Fingerprints {
    /** Each key falls into one of this many. */
    static final int BUCKETS = 1 << 18;

    /** The hash of a value that a filter has left out. */
    static final long UNKNOWN = 0;

    private static final long OF_NULL = 2;
    private static final int LONGEST_KEY_PART = 100;
    private static final Set<LogicalType> HARD_TO_FIND =
            EnumSet.of(LogicalType.REAL, LogicalType.DOUBLE, LogicalType.JSON, LogicalType.OTHER);

    private final Table table;
    private final int[] key;
    private final int[] others;
    private final boolean[] inKey;
    private final boolean[] padded;
    private final List<@Nullable UnaryOperator<String>> spellings = new ArrayList<>();

    /** In a table with no key, all columns that are compared make the key. */
    Fingerprints(Table table, Replica replica, Set<String> varying) {
        Map<Integer, ColumnType> types = replica.types();
        this.table = table;
        int[] compared = types.keySet().stream()
                .filter(column -> !varying.contains(table.columns().get(column).name()))
                .mapToInt(column -> column)
                .sorted()
                .toArray();
        key = table.key().isEmpty()
                ? compared
                : table.key().stream().mapToInt(column -> column).toArray();
        inKey = new boolean[table.columns().size()];
        Arrays.stream(key).forEach(column -> inKey[column] = true);
        others = Arrays.stream(compared).filter(column -> !inKey[column]).toArray();
        padded = new boolean[inKey.length];
        for (int column = 0; column < inKey.length; column++) {
            ColumnType here = table.columns().get(column).type();
            ColumnType there = types.getOrDefault(column, here);
            spellings.add(Spelling.between(here, there, replica.verbatim()));
            padded[column] = Spelling.ignoresPadding(here, there);
        }
    }

    static int bucketOf(long keyHash) {
        return (int) keyHash & (BUCKETS - 1);
    }

    int[] key() {
        return key;
    }

    /** The name of the column that an entry has this number for. */
    String nameOf(int number) {
        return table.columns().get(others[number]).name();
    }

    /** Whether the target surely finds a row by the text of its key. */
    boolean isFoundByKey() {
        return !table.key().isEmpty()
                && Arrays.stream(key)
                        .allMatch(column -> spellings.get(column) == null
                                && !padded[column]
                                && !HARD_TO_FIND.contains(
                                        table.columns().get(column).type().logical()));
    }

    long ofKey(Row row) {
        return continued(0, row, key);
    }

    long ofRow(Row row, long keyHash) {
        return continued(Hash.then(keyHash, 0), row, others);
    }

    /** Its numbers are the hashes of the values besides the key. It keeps the whole row, or only the key. */
    Entry entry(Row row, long keyHash, boolean whole) {
        long[] hashes = new long[others.length];
        Arrays.setAll(hashes, i -> ofValue(row, others[i]));
        return new Entry(sortKey(row), bucketOf(keyHash), hashes, whole ? row : row.only(inKey));
    }

    private long continued(long start, Row row, int[] columns) {
        long hash = start;
        for (int column : columns) {
            hash = Hash.then(hash, ofValue(row, column));
        }
        return hash;
    }

    /** That of a value is odd. */
    private long ofValue(Row row, int column) {
        int length = row.length(column);
        if (length < 0) {
            return length == Row.NULL ? OF_NULL : UNKNOWN;
        }
        if (spellings.get(column) == null) {
            return Hash.of(row.bytes(), row.offset(column), unpaddedLength(row, column)) | 1;
        }
        byte[] spelt = spelt(row, column);
        return Hash.of(spelt, 0, spelt.length) | 1;
    }

    /** Each part has its length first, so that whole numbers sort as people expect. A long part is hashed. */
    private byte[] sortKey(Row row) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (int column : key) {
            byte[] value = row.length(column) < 0 ? null : spelt(row, column);
            if (value == null || value.length > LONGEST_KEY_PART) {
                joined.write(Byte.MAX_VALUE);
                joined.writeBytes(ByteBuffer.allocate(Long.BYTES)
                        .putLong(ofValue(row, column))
                        .array());
            } else {
                joined.write(value.length);
                joined.writeBytes(value);
            }
        }
        return joined.toByteArray();
    }

    private byte[] spelt(Row row, int column) {
        UnaryOperator<String> spelling = spellings.get(column);
        return spelling == null
                ? Arrays.copyOfRange(row.bytes(), row.offset(column), row.offset(column) + unpaddedLength(row, column))
                : spelling.apply(requireNonNull(row.text(column))).getBytes(UTF_8);
    }

    private int unpaddedLength(Row row, int column) {
        int length = row.length(column);
        while (padded[column] && length > 0 && row.bytes()[row.offset(column) + length - 1] == ' ') {
            length--;
        }
        return length;
    }
}
