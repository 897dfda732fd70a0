package dev.spoor.verify;

import dev.spoor.change.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;

/** A row as it is compared: a key that sorts alike for both sides, some numbers, and as much of the row as is needed later. */
final class Entry {
    static final Comparator<Entry> BY_KEY = (one, other) -> Arrays.compareUnsigned(one.key, other.key);

    private static final int OVERHEAD_BYTES = 80;

    final byte[] key;
    final int bucket;
    final long[] numbers;
    final Row row;

    Entry(byte[] key, int bucket, long[] numbers, Row row) {
        this.key = key;
        this.bucket = bucket;
        this.numbers = numbers;
        this.row = row;
    }

    Entry with(long[] others) {
        return new Entry(key, bucket, others, row);
    }

    /** About how many bytes of heap it keeps alive. */
    long weight() {
        return OVERHEAD_BYTES + key.length + (long) Long.BYTES * numbers.length + row.weight();
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(key.length);
        out.write(key);
        out.writeInt(bucket);
        out.writeInt(numbers.length);
        for (long number : numbers) {
            out.writeLong(number);
        }
        out.writeInt(row.size());
        for (int column = 0; column < row.size(); column++) {
            out.writeInt(row.length(column));
        }
        for (int column = 0; column < row.size(); column++) {
            if (row.length(column) > 0) {
                out.write(row.bytes(), row.offset(column), row.length(column));
            }
        }
    }

    static Entry read(DataInput in) throws IOException {
        byte[] key = new byte[in.readInt()];
        in.readFully(key);
        int bucket = in.readInt();
        long[] numbers = new long[in.readInt()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = in.readLong();
        }
        int[] bounds = new int[2 * in.readInt()];
        int size = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            bounds[i] = size;
            bounds[i + 1] = in.readInt();
            size += Math.max(0, bounds[i + 1]);
        }
        byte[] bytes = new byte[size];
        in.readFully(bytes);
        return new Entry(key, bucket, numbers, new Row(bytes, bounds));
    }
}
