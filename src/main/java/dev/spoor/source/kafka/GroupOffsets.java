package dev.spoor.source.kafka;

import dev.spoor.change.SpoorException;
import dev.spoor.source.SharedSource.Peers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * The offsets that Kafka keeps for the group. No lane resumes from them: they show the lag to Kafka's tools, and they give
 * away a member that writes somewhere else, which would leave each target with only some of the partitions.
 */
final class GroupOffsets {
    private static final Duration CHECK = Duration.ofSeconds(10);

    /** The newcomer looks first, so that it is the one that stops. */
    private static final Duration FIRST_CHECK = Duration.ofSeconds(2);

    private final KafkaSourceOptions options;
    private final Consumer<byte[], byte[]> consumer;
    private final Reports reports;
    private final Peers peers;
    private final Every checks = new Every(CHECK);
    private Map<TopicPartition, OffsetAndMetadata> published = Map.of();
    private Map<TopicPartition, OffsetAndMetadata> checked = Map.of();
    private String generationChecked = "";

    GroupOffsets(KafkaSourceOptions options, Consumer<byte[], byte[]> consumer, Reports reports, Peers peers) {
        this.options = options;
        this.consumer = consumer;
        this.reports = reports;
        this.peers = peers;
    }

    void publish() {
        Map<Integer, Map<String, Place>> lanes = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (TopicPartition partition : consumer.assignment()) {
            Place place = lanes.computeIfAbsent(partition.partition(), reports::deliveredBy)
                    .get(partition.topic());
            if (place != null) {
                offsets.put(partition, new OffsetAndMetadata(place.offset(), generation()));
            }
        }
        if (!offsets.equals(published)) {
            published = offsets;
            consumer.commitAsync(offsets, (unused, failure) -> published = failure == null ? published : Map.of());
        }
    }

    /** What the others have published in this generation must be in the bookmarks that this instance sees. */
    void requireSameSinks(Map<String, Topic> topics, Set<Integer> ownLanes) {
        String generation = generation();
        if (!generation.equals(generationChecked)) {
            checks.dueIn(generationChecked.isEmpty() ? FIRST_CHECK : CHECK);
            generationChecked = generation;
        }
        if (!checks.isDue()) {
            return;
        }
        Map<TopicPartition, OffsetAndMetadata> theirs = consumer.committed(topics.values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .filter(partition -> !ownLanes.contains(partition.partition()))
                .collect(Collectors.toSet()));
        Neighbours others = new Neighbours(peers);
        theirs.forEach((partition, offset) -> {
            if (offset != null
                    && offset.metadata().equals(generation)
                    && !offset.equals(checked.get(partition))
                    && !others.of(partition.partition()).hasReached(partition.topic(), offset.offset())) {
                throw SpoorException.misconfigured(options.cluster().place() + ": another member of the group "
                        + options.group() + " has delivered partition " + partition.partition() + " of "
                        + partition.topic()
                        + ", but not to this route's sinks. The members of a group must have the same"
                        + " sinks and bookmarks: give this route a groupId of its own.");
            }
        });
        checked = theirs;
    }

    private String generation() {
        return "spoor " + consumer.groupMetadata().generationId();
    }
}
