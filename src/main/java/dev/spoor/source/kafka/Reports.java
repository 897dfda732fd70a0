package dev.spoor.source.kafka;

import dev.spoor.change.Position;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the lanes of one instance tell its membership, each from its own thread. */
final class Reports {
    private final @Nullable Map<String, Topic> goal;
    private final Map<Integer, Offsets> delivered = new ConcurrentHashMap<>();
    private final Set<Integer> caughtUp = ConcurrentHashMap.newKeySet();

    /** The goal is the topics as they were at the start; null where the subscription runs on for ever. */
    Reports(@Nullable Map<String, Topic> goal) {
        this.goal = goal;
    }

    /** Whether the lane has a goal, and has yet to reach it. */
    boolean awaits(int lane) {
        return goal != null && !caughtUp.contains(lane);
    }

    boolean hasReachedGoal(Strand strand) {
        Topic topic = goal == null ? null : goal.get(strand.partition().topic());
        int lane = strand.partition().partition();
        return topic == null
                || lane >= topic.width()
                || strand.offset() >= topic.ends().get(lane);
    }

    void caughtUp(int lane) {
        caughtUp.add(lane);
    }

    void delivered(int lane, @Nullable Position position) {
        if (position != null) {
            delivered.put(lane, (Offsets) position);
        }
    }

    /** What all sinks of a lane hold, by topic. */
    Map<String, Place> deliveredBy(int lane) {
        Offsets offsets = delivered.get(lane);
        return offsets == null ? Map.of() : offsets.places();
    }
}
