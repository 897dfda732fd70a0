package dev.spoor.admin;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What happened that a person may want to look up later: a line of JSON for each event, in two files of bounded size. */
public final class EventLog {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);

    private static final int FORMAT = 1;
    private static final long LARGEST_FILE_BYTES = 8 << 20;

    /** All subscriptions of a home share the files. */
    private static final Object FILES = new Object();

    private final Home home;
    private final String subscription;

    public EventLog(Home home, String subscription) {
        this.home = home;
        this.subscription = subscription;
    }

    /** A failure to write is logged, and stops nothing. */
    public void record(String kind, List<String> messages) {
        String time = Instant.now().toString();
        List<String> lines = messages.stream()
                .map(message -> JsonNodeFactory.instance
                        .objectNode()
                        .put("format", FORMAT)
                        .put("time", time)
                        .put("subscription", subscription)
                        .put("kind", kind)
                        .put("message", message)
                        .toString())
                .toList();
        Path file = home.events();
        synchronized (FILES) {
            try {
                home.makeState();
                if (Files.exists(file) && Files.size(file) > LARGEST_FILE_BYTES) {
                    Files.move(file, file.resolveSibling(file.getFileName() + ".1"), REPLACE_EXISTING);
                }
                Files.write(file, lines, CREATE, APPEND);
            } catch (IOException | SpoorException failure) {
                LOG.warn("Cannot write the event log {}: {}", file, failure.getMessage());
            }
        }
    }
}
