package dev.spoor.admin;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentEventsTest {
    @Test
    void itFollowsTheLogThroughAHalfWrittenLineAndAMove(@TempDir Path folder) throws IOException {
        Home home = new Home(folder);
        RecentEvents recent = new RecentEvents(home);
        EventLog log = new EventLog(home, "shop");
        assertThat(recent.of("shop")).isEmpty();

        log.record("error", List.of("first"));
        new EventLog(home, "other").record("error", List.of("not ours"));
        String line = new Event(Instant.now(), "shop", "notice", "zweite Größe").toJson() + "\n";
        Files.writeString(home.events(), line.substring(0, 20), APPEND);
        assertThat(recent.of("shop")).map(Event::message).containsExactly("first");
        Files.writeString(home.events(), line.substring(20), APPEND);
        assertThat(recent.of("shop")).map(Event::message).containsExactly("zweite Größe", "first");

        Files.move(home.events(), home.olderEvents());
        log.record("exit", Collections.nCopies(500, "chatter"));
        assertThat(recent.of("shop"))
                .map(Event::message)
                .hasSize(RecentEvents.MOST_OF_A_KIND + 2)
                .endsWith("chatter", "zweite Größe", "first");
    }
}
