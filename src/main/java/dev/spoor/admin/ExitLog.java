package dev.spoor.admin;

import dev.spoor.change.OneLine;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what exits say, but only so much of it: one may speak for every row, and the event log has it all. */
final class ExitLog {
    private static final Logger LOG = LoggerFactory.getLogger(ExitLog.class);
    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final int LINES_PER_PERIOD = 50;

    private final String subscription;
    private long periodStart = System.nanoTime();
    private long lines;

    ExitLog(String subscription) {
        this.subscription = subscription;
    }

    synchronized void report(String message) {
        if (System.nanoTime() - periodStart > PERIOD.toNanos()) {
            periodStart = System.nanoTime();
            lines = 0;
        }
        if (++lines <= LINES_PER_PERIOD) {
            LOG.info("{}: {}", subscription, OneLine.of(StringUtils.abbreviate(message, Event.LONGEST_MESSAGE)));
        } else if (lines == LINES_PER_PERIOD + 1) {
            LOG.info("{}: its exits say more, which 'spoor events' shows", subscription);
        }
    }
}
