package dev.spoor.camel.page;

import dev.spoor.admin.Status;
import dev.spoor.camel.SpoorOperations;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Feeds the plots. Each of its two jobs is called once a second, apart, since a server may keep one waiting. */
final class Sampler {
    private static final int SECONDS_UNTIL_FIRST_READING = 5;
    private static final int SECONDS_BETWEEN_UNWATCHED_READINGS = 30;

    private final SpoorOperations operations;
    private final Histories histories = new Histories();
    private final AtomicBoolean watched = new AtomicBoolean();
    private volatile Map<String, Status> reading = Map.of();
    private int secondsUntilReading = SECONDS_UNTIL_FIRST_READING;

    Sampler(SpoorOperations operations) {
        this.operations = operations;
    }

    Histories histories() {
        return histories;
    }

    /** Someone has the page open. */
    void watched() {
        watched.set(true);
    }

    /** Waits for no server. A subscription that has yet to deliver knows its place only from the last reading. */
    List<Status> now() {
        Map<String, Status> last = reading;
        return operations.glance().stream()
                .map(own -> own.position() == null && !own.isDelivering()
                        ? own.placedAs(last.getOrDefault(own.name(), own))
                        : own)
                .toList();
    }

    /** Notes what is in memory. */
    List<Status> sample() {
        List<Status> all = now();
        histories.sample(all, System.currentTimeMillis());
        return all;
    }

    /** Has the sources asked for their lag and held log, which later samples carry. */
    void maybeAskSources() {
        if (watched.getAndSet(false) || --secondsUntilReading <= 0) {
            secondsUntilReading = SECONDS_BETWEEN_UNWATCHED_READINGS;
            reading = operations.status().stream()
                    .collect(Collectors.toMap(Status::name, each -> each, (one, twin) -> one));
        }
    }
}
