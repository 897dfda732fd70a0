package dev.spoor.source.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.format.Barrier;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The lanes at one barrier. Each commits that it has arrived; the first lane then applies the barrier's change and commits
 * that it has passed; the others pass after it. So the change comes after all rows before it, and before all after it.
 *
 * @param width how many partitions have the barrier
 */
record Meeting(String topic, long barrier, int width) {
    /** Null unless the record is a barrier. Throws an IllegalArgumentException if its headers are wrong. */
    static @Nullable Meeting at(ConsumerRecord<?, ?> record) {
        Header id = record.headers().lastHeader(Barrier.ID);
        if (id == null) {
            return null;
        }
        long width = numberIn(record.headers().lastHeader(Barrier.PARTITIONS));
        if (width <= record.partition() || width > Integer.MAX_VALUE) {
            throw new IllegalArgumentException();
        }
        return new Meeting(record.topic(), numberIn(id), (int) width);
    }

    /** The lanes that this one cannot pass without. */
    List<Integer> awaitedBy(int lane, Neighbours others) {
        return (lane == 0 ? IntStream.range(1, width) : IntStream.of(0))
                .filter(other -> {
                    Place place = others.of(other).places().get(topic);
                    return place == null
                            || (lane == 0
                                    ? place.arrived() != barrier || place.passed() == barrier
                                    : place.passed() != barrier);
                })
                .boxed()
                .toList();
    }

    /** Whether an awaited lane will never come. The end of its partition counts also what is not committed. */
    boolean isMissedBy(Standing other, long end) {
        Place place = other.places().get(topic);
        if (place == null) {
            return false;
        }
        return place.passed() >= barrier
                || place.arrived() > barrier
                || (place.arrived() < barrier && place.offset() >= end);
    }

    private static long numberIn(@Nullable Header header) {
        return Long.parseLong(header == null || header.value() == null ? "" : new String(header.value(), UTF_8));
    }
}
