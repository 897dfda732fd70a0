package dev.spoor.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spoor.change.SpoorException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The topic whose last committed record is the ledger. Each subscription has one of its own: in a shared one, an open
 * transaction of another would keep it from reading.
 */
final class BookmarkTopic {
    private static final byte[] KEY = "bookmark".getBytes(UTF_8);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int FIRST_WINDOW = 16;

    private final KafkaOptions options;
    private final Brokers brokers;
    private final TopicPartition partition;

    BookmarkTopic(KafkaOptions options, Brokers brokers) {
        this.options = options;
        this.brokers = brokers;
        this.partition = new TopicPartition(options.ownName(), 0);
    }

    /** Small segments, since the newest one is never compacted. */
    NewTopic definition() {
        return new NewTopic(partition.topic(), Optional.of(1), Optional.empty())
                .configs(Map.of("cleanup.policy", "compact", "segment.bytes", String.valueOf(64 << 20)));
    }

    boolean exists() {
        return !brokers.describe(List.of(partition.topic())).isEmpty();
    }

    /** Creates the topic if it is missing. */
    void provide() {
        if (!exists()) {
            brokers.create(List.of(definition()));
        }
    }

    ProducerRecord<byte[], byte[]> recordOf(Ledger ledger) {
        return new ProducerRecord<>(partition.topic(), partition.partition(), KEY, ledger.stored());
    }

    /** After fencing: no transaction is open, so all that the topic holds is about to be readable. */
    Ledger readToEnd() {
        return read(brokers.endOf(partition, IsolationLevel.READ_UNCOMMITTED));
    }

    Ledger readSettled() {
        return exists() ? read(brokers.endOf(partition, IsolationLevel.READ_COMMITTED)) : Ledger.NONE;
    }

    /** Looks at ever more of the topic's tail, since its last records may all be aborted ones. */
    private Ledger read(long end) {
        if (end == 0) {
            return Ledger.NONE;
        }
        try (Consumer<byte[], byte[]> consumer = options.cluster().consumer(Lease.outsideAnyGroup())) {
            consumer.assign(List.of(partition));
            long start =
                    requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
            for (long window = FIRST_WINDOW; ; window *= FIRST_WINDOW) {
                long from = Math.max(start, end - window);
                ConsumerRecord<byte[], byte[]> last = lastBetween(consumer, from, end);
                if (last != null) {
                    return Ledger.read(options.place(), last.value() == null ? new byte[0] : last.value());
                }
                if (from == start) {
                    return emptyFrom(start);
                }
            }
        }
    }

    private @Nullable ConsumerRecord<byte[], byte[]> lastBetween(
            Consumer<byte[], byte[]> consumer, long from, long end) {
        ConsumerRecord<byte[], byte[]> last = null;
        consumer.seek(partition, from);
        long began = System.nanoTime();
        while (consumer.position(partition) < end) {
            if (System.nanoTime() - began > PATIENCE.toNanos()) {
                throw new TimeoutException("The topic " + partition.topic() + " could not be read to its end");
            }
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
                last = record;
            }
        }
        return last;
    }

    /** Compaction never moves a topic's start, so a later start means that records were deleted. */
    private Ledger emptyFrom(long start) {
        if (start > 0) {
            throw SpoorException.stopped(
                    options.place() + ": Kafka has deleted the bookmark from the topic " + partition.topic()
                            + ", which must have cleanup.policy=compact. Run 'spoor drop', and start over.");
        }
        return Ledger.NONE;
    }
}
