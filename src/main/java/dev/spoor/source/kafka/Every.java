package dev.spoor.source.kafka;

import java.time.Duration;

/** Paces something that a loop does only now and then. It is due at first. */
final class Every {
    private final Duration interval;
    private long due = System.nanoTime();

    Every(Duration interval) {
        this.interval = interval;
    }

    boolean isDue() {
        boolean now = System.nanoTime() - due >= 0;
        if (now) {
            dueIn(interval);
        }
        return now;
    }

    void dueIn(Duration time) {
        due = System.nanoTime() + time.toNanos();
    }
}
