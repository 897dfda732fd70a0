package dev.spoor.source.kafka;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/** Gives the partitions of one number to one member, in all topics. Kafka's own do that only where all topics are equally wide. */
public final class LaneAssignor implements ConsumerPartitionAssignor {
    @Override
    public String name() {
        return "spoor-lanes";
    }

    @Override
    public GroupAssignment assign(Cluster metadata, GroupSubscription group) {
        List<Map.Entry<String, Subscription>> members = group.groupSubscription().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .toList();
        Map<String, Assignment> shares = new HashMap<>();
        for (int turn = 0; turn < members.size(); turn++) {
            List<TopicPartition> share = new ArrayList<>();
            for (String topic : members.get(turn).getValue().topics()) {
                for (PartitionInfo each : metadata.partitionsForTopic(topic)) {
                    if (each.partition() % members.size() == turn) {
                        share.add(new TopicPartition(topic, each.partition()));
                    }
                }
            }
            shares.put(members.get(turn).getKey(), new Assignment(share));
        }
        return new GroupAssignment(shares);
    }
}
