package dev.spoor.source.kafka;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Distance;
import dev.spoor.change.Finding;
import dev.spoor.change.Position;
import dev.spoor.change.SpoorException;
import dev.spoor.kafka.Cluster;
import dev.spoor.source.SharedSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;

/** The topics of one prefix. Its offsets are in the sinks' bookmarks, so all that it keeps in Kafka is a consumer group. */
public final class KafkaSource implements SharedSource {
    private final KafkaSourceOptions options;

    public KafkaSource(KafkaSourceOptions options) {
        this.options = options;
    }

    static Resumption survey(
            KafkaSourceOptions options, Map<String, Topic> topics, int lane, Map<String, Bookmark> bookmarks) {
        try (Partitions partitions = new Partitions(options)) {
            return options.explaining(() -> new Resumption(
                    options, partitions, topics, lane, bookmarks.values(), new Neighbours(other -> bookmarks)));
        }
    }

    @Override
    public Position position(String stored) {
        return Offsets.parse(stored);
    }

    @Override
    public void requireCopies() {
        throw SpoorException.misconfigured(options.cluster().place() + ": Kafka cannot copy a table. Have the topics'"
                + " writer send it again: where that is Spoor, run 'spoor refresh' on its subscription.");
    }

    @Override
    public Survey check(Map<String, Bookmark> bookmarks) {
        Map<String, Topic> topics = topics();
        Resumption first = survey(options, topics, 0, bookmarks);
        String place = options.cluster().place();
        List<Finding> findings = new ArrayList<>();
        if (topics.isEmpty()) {
            findings.add(new Finding(place, noTopics(), "Mend the prefix, or start the topics' writer."));
        } else if (first.tables.isEmpty()) {
            findings.add(Finding.note(place, "No topic has a record of the tables " + options.tables() + " yet."));
        }
        return new Survey(first.catalog(), findings);
    }

    @Override
    public List<Finding> checkOtherLanes(Peers peers) {
        Map<String, Topic> topics = topics();
        List<Finding> findings = new ArrayList<>();
        for (int lane = 1; lane < Topic.lanesOf(topics); lane++) {
            try {
                survey(options, topics, lane, peers.bookmarksOf(lane));
            } catch (SpoorException failure) {
                findings.add(Finding.of(options.cluster().place(), failure));
            }
        }
        return findings;
    }

    /** Kafka's retention does not wait for readers, so nothing is held. */
    @Override
    public Gauge gauge() {
        Map<String, Topic> topics = topics();
        return positions -> new Distance(
                null,
                positions.isEmpty()
                        ? null
                        : positions.stream()
                                .mapToLong(at -> ((Offsets) at).offsetsUpTo(topics))
                                .sum(),
                0L);
    }

    @Override
    public int lanes() {
        return Topic.lanesOf(topics());
    }

    @Override
    public Member join(Peers peers, boolean untilCaughtUp) {
        Watch watch = new Watch(options);
        try {
            if (options.explaining(watch::refresh).isEmpty() && untilCaughtUp) {
                throw SpoorException.misconfigured(options.cluster().place() + ": " + noTopics()
                        + " Mend the prefix, or leave --until-caught-up out to wait for one.");
            }
            return new Membership(options, watch, peers, untilCaughtUp);
        } catch (RuntimeException failure) {
            watch.close();
            throw failure;
        }
    }

    @Override
    public List<String> drop() {
        String group = options.group();
        return options.explaining(() -> {
            try (Watch watch = new Watch(options)) {
                Cluster.await(watch.admin().deleteConsumerGroups(List.of(group)).all());
                return List.of("Removed the consumer group " + group + ".");
            } catch (GroupIdNotFoundException none) {
                return List.of();
            } catch (GroupNotEmptyException running) {
                throw SpoorException.held(options.cluster().place() + ": the group " + group + " has members. Stop"
                        + " them all; one that was killed leaves after its sessionTimeoutMs.");
            }
        });
    }

    private Map<String, Topic> topics() {
        try (Watch watch = new Watch(options)) {
            return options.explaining(watch::refresh);
        }
    }

    private String noTopics() {
        return "Kafka has no topic " + options.prefix() + ".SCHEMA.TABLE that this user may see.";
    }
}
