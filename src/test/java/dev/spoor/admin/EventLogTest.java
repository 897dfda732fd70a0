package dev.spoor.admin;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogTest {
    private Home home;
    private Monitor monitor;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new Home(folder);
        monitor = new Monitor(home, "shop");
    }

    @Test
    void anExitThatLogsEveryRowLeavesTheNewestInOrderWithinTheBound() throws IOException {
        int rows = 20_000;
        IntStream.range(0, rows).forEach(row -> monitor.exitSaid(row + " ".repeat(1000)));
        monitor.stopped(false);

        List<Integer> kept =
                messages().stream().map(String::strip).map(Integer::valueOf).toList();
        assertThat(kept.size()).isBetween(7_000, rows - 1);
        assertThat(kept)
                .isEqualTo(IntStream.range(rows - kept.size(), rows).boxed().toList());
        assertWithinTheBound();
    }

    @Test
    void longMessagesAreCutAndManyAtOnceKeepTheBound() throws IOException {
        new EventLog(home, "shop").record("conflict", Collections.nCopies(1500, "x" + "🦔".repeat(10_000)));

        assertThat(messages().get(0)).endsWith("🦔 [cut]").hasSizeLessThanOrEqualTo(Event.LONGEST_MESSAGE);
        assertWithinTheBound();
    }

    @Test
    void whatAnExitSaysIsWrittenUnaskedAndBeforeWhatFollows() {
        monitor.exitSaid("first");
        Await.until("the message", () -> messages().equals(List.of("first")));

        monitor.exitSaid("second");
        monitor.notice("third");

        assertThat(messages()).containsExactly("first", "second", "third");
    }

    @Test
    void aTornLineCostsOnlyItself() throws IOException {
        monitor.notice("before");
        Files.write(home.events(), new byte[] {'{', '"', (byte) 0xE8}, APPEND);
        assertThat(messages()).containsExactly("before");

        monitor.notice("after");

        assertThat(messages()).containsExactly("before", "after");
    }

    private void assertWithinTheBound() throws IOException {
        assertThat(home.events().getParent().toFile().list()).hasSize(2);
        assertThat(Math.max(Files.size(home.events()), Files.size(home.olderEvents())))
                .isLessThanOrEqualTo(EventLog.LARGEST_FILE_BYTES);
    }

    private List<String> messages() {
        return EventLog.read(home).stream().map(Event::message).toList();
    }
}
