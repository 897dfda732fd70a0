package dev.spoor.format;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the records of one table. */
public interface Records {
    /** The value is null for a tombstone. */
    @SuppressWarnings("ArrayRecordComponent") // The arrays go to the producer as they are, and nobody compares entries.
    record Entry(byte @Nullable [] key, byte @Nullable [] value, Map<String, byte[]> headers) {
        Entry(byte @Nullable [] key, byte @Nullable [] value) {
            this(key, value, Map.of());
        }
    }

    /** Which {@link Barrier} a record is, and how many partitions get it. */
    record Everywhere(long id, int partitions) {}

    void add(Entry entry);

    void addEverywhere(Function<Everywhere, Entry> barrier);

    /** Whether the records of both keys keep their order among each other. */
    boolean keepsOrder(byte @Nullable [] key, byte @Nullable [] other);
}
