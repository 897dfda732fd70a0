package dev.spoor.camel.page;

import dev.spoor.admin.Status;
import dev.spoor.camel.page.History.Point;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the plots show, for every subscription and span. It is in memory only. */
final class Histories {
    static final List<Duration> SPANS = List.of(Duration.ofMinutes(5), Duration.ofHours(1), Duration.ofHours(24));

    private static final class Track {
        final Map<Duration, History> spans =
                SPANS.stream().collect(Collectors.toMap(Function.identity(), History::new));
        long time;
        long changes;

        Track(long time, long changes) {
            this.time = time;
            this.changes = changes;
        }
    }

    private final Map<String, Track> tracks = new HashMap<>();

    synchronized void sample(List<Status> all, long now) {
        // One whose route is being replaced is gone for a moment, and keeps its past.
        tracks.values()
                .removeIf(
                        track -> now - track.time > SPANS.get(SPANS.size() - 1).toMillis());
        for (Status status : all) {
            Track track = tracks.computeIfAbsent(status.name(), unused -> new Track(now, 0));
            if (now > track.time) {
                Point point = pointOf(status, track, now);
                track.spans.values().forEach(history -> history.add(point));
                track.changes = status.changes();
            }
            track.time = now;
        }
    }

    synchronized List<Point> of(String subscription, Duration span) {
        Track track = tracks.get(subscription);
        History history = track == null ? null : track.spans.get(span);
        return history == null ? List.of() : history.points();
    }

    private static Point pointOf(Status status, Track last, long now) {
        Double lagSeconds = status.lag().seconds();
        return new Point(
                now,
                now - last.time,
                // A route that was replaced counts from zero.
                status.changes() < last.changes ? status.changes() : status.changes() - last.changes,
                lagSeconds == null ? -1 : Math.round(lagSeconds * 1000),
                Objects.requireNonNullElse(status.lag().heldBytes(), -1L));
    }
}
