package dev.spoor.filter.script;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.FilterContext;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends a call that takes too long. A watchdog raises a flag, which a computing script looks at now and then, and
 * interrupts the thread, in case it waits. So a call pays for one reading of the clock.
 */
final class TimeLimit implements AutoCloseable {
    static final String OPTION = "timeLimit";

    private static final String DEFAULT_SECONDS = "30";
    private static final long TICK_MILLIS = 100;

    private final String seconds;
    private final long nanos;
    private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "spoor-script-watchdog");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable Thread caller;
    private long start;
    private volatile boolean exceeded;

    /** An Error, since a script cannot catch those. */
    static final class Exceeded extends Error {
        private static final long serialVersionUID = 1;

        private Exceeded(String seconds, @Nullable Throwable cause) {
            super(
                    "The script has run for " + seconds + " s in one call. Mend its loop, or raise the option " + OPTION
                            + " (seconds).",
                    cause);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task cannot fail, and ends with the executor.
    private TimeLimit(String seconds) {
        this.seconds = seconds;
        nanos = (long) (Double.parseDouble(seconds) * 1e9);
        if (nanos > 0) {
            watchdog.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    static TimeLimit of(@Nullable String option, FilterContext context) {
        String seconds = option == null ? DEFAULT_SECONDS : option.strip();
        if (!seconds.matches("\\d+(\\.\\d+)?")) {
            throw SpoorException.misconfigured("The option " + OPTION + " of the filter " + context.name()
                    + " cannot be '" + seconds + "'. Give a number of seconds, or 0 for no limit.");
        }
        return new TimeLimit(seconds);
    }

    synchronized void start() {
        caller = Thread.currentThread();
        start = System.nanoTime();
    }

    void check() {
        check(null);
    }

    void check(@Nullable Throwable cause) {
        if (exceeded) {
            throw new Exceeded(seconds, cause);
        }
    }

    synchronized void end() {
        caller = null;
        if (exceeded) {
            exceeded = false;
            Thread.interrupted();
        }
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
    }

    private synchronized void tick() {
        if (caller != null && System.nanoTime() - start > nanos) {
            exceeded = true;
            caller.interrupt();
        }
    }
}
