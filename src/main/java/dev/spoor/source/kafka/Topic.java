package dev.spoor.source.kafka;

import dev.spoor.kafka.Cluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * A table's topic at one moment.
 *
 * @param id differs from that of an earlier topic of the same name
 * @param ends for each partition, the offset up to which all is committed
 */
record Topic(String name, String id, List<Long> ends) {
    /** Those named {@code PREFIX.schema.table}, by their names. Debezium's other topics have fewer parts. */
    static NavigableMap<String, Topic> list(Admin admin, String prefix) {
        List<String> names = Cluster.await(admin.listTopics().names()).stream()
                .filter(name -> name.startsWith(prefix + ".") && name.indexOf('.', prefix.length() + 1) > 0)
                .toList();
        Map<String, TopicDescription> described =
                Cluster.await(admin.describeTopics(names).allTopicNames());
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        described.forEach((name, topic) ->
                partitionsOf(name, topic.partitions().size()).forEach(each -> wanted.put(each, OffsetSpec.latest())));
        ListOffsetsResult ends = admin.listOffsets(wanted, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
        NavigableMap<String, Topic> topics = new TreeMap<>();
        described.forEach((name, topic) -> topics.put(
                name,
                new Topic(
                        name,
                        topic.topicId().toString(),
                        partitionsOf(name, topic.partitions().size()).stream()
                                .map(each -> Cluster.await(ends.partitionResult(each))
                                        .offset())
                                .toList())));
        return topics;
    }

    static int lanesOf(Map<String, Topic> topics) {
        return topics.values().stream().mapToInt(Topic::width).max().orElse(0);
    }

    /** How many partitions it has. */
    int width() {
        return ends.size();
    }

    /** Whether it has never had a record. */
    boolean isBlank() {
        return ends.stream().allMatch(end -> end == 0);
    }

    List<TopicPartition> partitions() {
        return partitionsOf(name, width());
    }

    private static List<TopicPartition> partitionsOf(String name, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> new TopicPartition(name, number))
                .toList();
    }
}
