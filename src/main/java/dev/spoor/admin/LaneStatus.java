package dev.spoor.admin;

import dev.spoor.admin.Status.State;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one status of a subscription's and those of the lanes that have run in this instance. */
final class LaneStatus {
    private static final List<State> WORST_FIRST = List.of(
            State.FAILED,
            State.RETRYING,
            State.STARTING,
            State.PAUSED,
            State.STOPPED,
            State.STANDBY,
            State.COPYING,
            State.STREAMING);

    private LaneStatus() {}

    /** The state is that of the share's worst lane; with no share, the subscription's own. */
    static Status fold(Status own, NavigableMap<Integer, Status> lanes, @Nullable Set<Integer> share) {
        List<Status> running = lanes.keySet().stream()
                .filter(lane -> share == null || share.contains(lane))
                .map(lanes::get)
                .toList();
        Status worst = running.stream()
                .filter(lane -> share != null)
                .min(Comparator.comparingInt(lane -> WORST_FIRST.indexOf(lane.state())))
                .orElse(own);
        String positions =
                running.stream().map(Status::position).filter(Objects::nonNull).collect(Collectors.joining(", "));
        Map<String, Status.TableStatus> tables = new TreeMap<>();
        lanes.values()
                .forEach(lane ->
                        lane.tables().forEach(table -> tables.merge(table.name(), table, Status.TableStatus::plus)));
        Double seconds = running.stream()
                .map(lane -> lane.lag().seconds())
                .filter(Objects::nonNull)
                .max(Double::compare)
                .orElse(null);
        return new Status(
                own.name(),
                // A lane that has stopped while it is in the share is about to start again.
                share != null && worst.state() == State.STOPPED ? State.STARTING : worst.state(),
                positions.isEmpty() ? null : positions,
                new Status.Lag(
                        seconds,
                        own.lag().bytes(),
                        own.lag().entries(),
                        own.lag().heldBytes()),
                lanes.values().stream().map(Status::counts).reduce(own.counts(), Status.Counts::plus),
                List.copyOf(tables.values()),
                null,
                worst.error(),
                own.notes(),
                own.everConnected() || lanes.values().stream().anyMatch(Status::everConnected));
    }
}
