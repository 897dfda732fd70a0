package dev.spoor.admin.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.admin.Home;
import dev.spoor.admin.control.Handler.Answer;
import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlTest {
    private static final Handler ECHO = (request, lines) -> {
        request.forEach(lines);
        return Answer.DONE;
    };

    @TempDir
    Path folder;

    private final List<String> lines = new ArrayList<>();
    private final List<Listener> listeners = new ArrayList<>();

    @AfterEach
    void closeListeners() throws IOException {
        for (Listener listener : listeners) {
            listener.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 30})
    void aCommandReachesItsSubscriptionHoweverLongTheHomesPathIs(int length) throws IOException {
        Home home = new Home(folder.resolve("my home".repeat(length)));
        listen(home, "商店/1", ECHO);

        assertThat(send(home, "other", "echo")).isEqualTo(Answer.NOT_RUNNING);
        assertThat(send(home, "商店/1", "echo", "订单\n", "")).isEqualTo(Answer.DONE);
        assertThat(lines).containsExactly("echo", "订单\n", "");
    }

    @Test
    void theFolderIsClosedToOthersEvenIfItWasOpen() throws IOException {
        Home home = new Home(folder);
        Files.setPosixFilePermissions(
                Files.createDirectories(home.control()), PosixFilePermissions.fromString("rwxrwxrwx"));
        listen(home, "shop", ECHO);

        assertThat(Files.getPosixFilePermissions(home.control()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aStandbyAndWhatACrashLeftArePassedOver() throws IOException {
        Home home = new Home(folder);
        assertThat(send(home, "shop", "echo")).isEqualTo(Answer.NOT_RUNNING);
        listen(home, "shop", (request, output) -> Answer.NOT_RUNNING);
        Path left = new Sockets(home, "shop").fresh();
        Sockets.listen(left).close();
        assertThat(send(home, "shop", "echo")).isEqualTo(Answer.NOT_RUNNING);

        listen(home, "shop", ECHO);

        assertThat(send(home, "shop", "echo")).isEqualTo(Answer.DONE);
        assertThat(left).doesNotExist();
    }

    @Test
    void aFailureKeepsItsKindAndItsMessage() throws IOException {
        Home home = new Home(folder);
        listen(home, "shop", (request, output) -> {
            throw SpoorException.misconfigured("No such table.");
        });

        assertThatThrownBy(() -> send(home, "shop", "refresh"))
                .hasMessage("No such table.")
                .hasFieldOrPropertyWithValue("kind", SpoorException.Kind.MISCONFIGURED);
    }

    @Test
    void anInstanceThatEndsWithoutAnAnswerIsReported() throws IOException {
        Home home = new Home(folder);
        home.makeControl();
        try (ServerSocketChannel instance = Sockets.listen(new Sockets(home, "shop").fresh())) {
            CompletableFuture<Answer> answer = CompletableFuture.supplyAsync(() -> send(home, "shop", "refresh"));
            instance.accept().close();

            assertThatThrownBy(answer::join).hasMessageContaining("has ended before 'refresh' was done");
        }
    }

    private void listen(Home home, String subscription, Handler handler) throws IOException {
        listeners.add(new Listener(home, subscription, Thread::new, handler));
    }

    private Answer send(Home home, String subscription, String... request) {
        return new Remote(home, subscription).handle(List.of(request), lines::add);
    }
}
