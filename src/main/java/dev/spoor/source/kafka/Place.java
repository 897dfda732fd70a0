package dev.spoor.source.kafka;

import java.util.Comparator;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * How far a lane is in its partition of one topic.
 *
 * @param width the most partitions that the lane has known the topic to have
 * @param offset of the next record to read
 * @param arrived the last barrier that it has come to, or 0
 * @param passed the last barrier that it has gone past, or 0
 * @param deleted a hash of the last change's key if that was a delete, or 0
 */
record Place(String topicId, int width, long offset, long arrived, long passed, int deleted, Repeats repeats) {
    private static final Comparator<Place> PROGRESS =
            Comparator.comparingLong(Place::offset).thenComparingLong(Place::arrived);

    static Place start(Topic topic, long offset) {
        return new Place(topic.id(), topic.width(), offset, 0, 0, 0, Repeats.NONE);
    }

    /** Throws an IllegalArgumentException for what {@link #stored} has not written. */
    static Place parse(String stored) {
        String[] parts = stored.split(",", 7);
        if (parts.length < 7) {
            throw new IllegalArgumentException();
        }
        return new Place(
                parts[0],
                Integer.parseInt(parts[1]),
                Long.parseLong(parts[2]),
                Long.parseLong(parts[3]),
                Long.parseLong(parts[4]),
                Integer.parseInt(parts[5]),
                Repeats.parse(parts[6]));
    }

    String stored() {
        return topicId + "," + width + "," + offset + "," + arrived + "," + passed + "," + deleted + ","
                + repeats.stored();
    }

    Place at(long next) {
        return new Place(topicId, width, next, arrived, passed, deleted, repeats);
    }

    /** After a change. The key is that of a delete, and else null. */
    Place after(long itsOffset, byte @Nullable [] deletedKey, Repeats known) {
        return new Place(
                topicId, width, itsOffset + 1, arrived, passed, deletedKey == null ? 0 : hashOf(deletedKey), known);
    }

    boolean endsWithDeleteOf(byte[] key) {
        return deleted == hashOf(key);
    }

    Place arrivedAt(long barrier, long itsOffset) {
        return new Place(topicId, width, itsOffset, barrier, passed, deleted, repeats);
    }

    /** In the format that has repeats, a barrier is a truncate, after which a copy is no second one. */
    Place past(long barrier, long itsOffset) {
        return new Place(topicId, width, itsOffset + 1, barrier, barrier, 0, Repeats.NONE);
    }

    Place withWidth(int other) {
        return other == width ? this : new Place(topicId, other, offset, arrived, passed, deleted, repeats);
    }

    boolean covers(Place other) {
        return width >= other.width && PROGRESS.compare(this, other) >= 0;
    }

    Place max(Place other) {
        return (PROGRESS.compare(this, other) > 0 ? this : other).withWidth(Math.max(width, other.width));
    }

    Place min(Place other) {
        return (PROGRESS.compare(this, other) < 0 ? this : other).withWidth(Math.min(width, other.width));
    }

    private static int hashOf(byte[] key) {
        return Utils.murmur2(key) | 1;
    }
}
