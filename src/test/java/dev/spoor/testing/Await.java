package dev.spoor.testing;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for what another thread or process does. */
public final class Await {
    /** Only there to end a test that hangs, so it is far longer than anything should take. */
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience.seconds", 60));

    private Await() {}

    public static void until(String what, BooleanSupplier condition) {
        until(() -> what, condition);
    }

    public static void until(Supplier<String> what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Waited in vain for " + what.get());
            }
            Unchecked.run(() -> Thread.sleep(10));
        }
    }
}
