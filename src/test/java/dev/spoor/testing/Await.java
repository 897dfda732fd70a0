package dev.spoor.testing;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for what another thread or process does. */
public final class Await {
    /** Only there to end a test that hangs, so it is far longer than anything should take. */
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience.seconds", 60));

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

    private Await() {}

    public static void until(String what, BooleanSupplier condition) {
        until(() -> what, condition);
    }

    public static void until(Supplier<String> what, BooleanSupplier condition) {
        long start = System.nanoTime();
        for (long asked = start; !condition.getAsBoolean(); asked = System.nanoTime()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Waited in vain for " + what.get());
            }
            // Asking a server takes the processor from those who are waited for.
            LockSupport.parkNanos(
                    SHORTEST_PAUSE.toNanos() + Math.min(2 * (System.nanoTime() - asked), LONGEST_PAUSE.toNanos()));
        }
    }
}
