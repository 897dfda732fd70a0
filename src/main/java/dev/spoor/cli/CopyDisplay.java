package dev.spoor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.admin.Status;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;

/** Shows the running copies as a bar on a terminal. Elsewhere it shows nothing, and the subscriptions log a line. */
final class CopyDisplay implements AutoCloseable {
    /** The launcher sets it when standard error is a terminal. */
    private static final String ON_TERMINAL = "spoor.terminal";

    private static final Duration FRAME = Duration.ofMillis(100);

    private final boolean onTerminal = Boolean.getBoolean(ON_TERMINAL);
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final BottomLine line = new BottomLine(err);
    private long nextFrame = System.nanoTime();

    private CopyDisplay() {}

    static CopyDisplay open() {
        CopyDisplay display = new CopyDisplay();
        if (display.onTerminal) {
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.spoor.admin.CopyLog", "off");
            System.setOut(new PrintStream(display.line.above(display.out), true, UTF_8));
            System.setErr(new PrintStream(display.line.above(display.err), true, UTF_8));
        }
        return display;
    }

    void show(List<Status> subscriptions) {
        if (onTerminal && System.nanoTime() - nextFrame >= 0) {
            nextFrame = System.nanoTime() + FRAME.toNanos();
            line.show(CopyBar.of(subscriptions));
        }
    }

    @Override
    public void close() {
        line.show("");
        System.setOut(out);
        System.setErr(err);
    }
}
