package dev.spoor.trail.store;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A trail's durable blocks, in order, for one thread. */
public interface Blocks extends AutoCloseable {
    /** The longest that {@link #next} waits while the trail is idle. */
    Duration PATIENCE = Duration.ofMillis(200);

    /** Null if none has come for a while. */
    @Nullable
    Block next();

    @Override
    void close();
}
