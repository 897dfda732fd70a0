package dev.spoor.camel.page;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** One subscription's figures over a span of time, in a fixed number of points. */
final class History {
    static final int POINTS = 150;

    /**
     * A stretch of time. A figure that is not known is negative.
     *
     * @param end in milliseconds since 1970
     * @param millis its length
     * @param lagMillis the highest in it, as is {@code heldBytes}
     */
    record Point(long end, long millis, long changes, long lagMillis, long heldBytes) {
        double changesPerSecond() {
            return changes * 1000.0 / Math.max(1, millis);
        }

        Point plus(Point next) {
            return new Point(
                    next.end,
                    millis + next.millis,
                    changes + next.changes,
                    Math.max(lagMillis, next.lagMillis),
                    Math.max(heldBytes, next.heldBytes));
        }
    }

    private final long stepMillis;
    private final Deque<Point> points = new ArrayDeque<>();

    History(Duration span) {
        stepMillis = span.toMillis() / POINTS;
    }

    void add(Point sample) {
        Point last = points.peekLast();
        if (last != null && last.millis < stepMillis) {
            points.removeLast();
            points.addLast(last.plus(sample));
        } else {
            points.addLast(sample);
        }
        if (points.size() > POINTS + 1) {
            points.removeFirst();
        }
    }

    /** Oldest first. */
    List<Point> points() {
        return List.copyOf(points);
    }
}
