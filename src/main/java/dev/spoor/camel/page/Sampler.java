package dev.spoor.camel.page;

import dev.spoor.admin.Status;
import dev.spoor.camel.SpoorOperations;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Feeds the plots. Each of its two jobs is called once a second, apart, since a server may keep one waiting. */
final class Sampler {
    private static final int SECONDS_UNTIL_FIRST_READING = 5;
    private static final int SECONDS_BETWEEN_UNWATCHED_READINGS = 30;

    private final SpoorOperations operations;
    private final Histories histories = new Histories();
    private final AtomicBoolean watched = new AtomicBoolean();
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

    /** Notes what is in memory. */
    List<Status> sample() {
        List<Status> all = operations.glance();
        histories.sample(all, System.currentTimeMillis());
        return all;
    }

    /** Has the sources asked for their lag and held log, which later samples carry. */
    void maybeAskSources() {
        if (watched.getAndSet(false) || --secondsUntilReading <= 0) {
            secondsUntilReading = SECONDS_BETWEEN_UNWATCHED_READINGS;
            operations.status();
        }
    }
}
