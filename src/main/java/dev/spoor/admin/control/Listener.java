package dev.spoor.admin.control;

import dev.spoor.admin.Home;
import dev.spoor.change.SpoorException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the commands for one subscription, each in a thread of its own, until it is closed. */
public final class Listener implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

    private final Path socket;
    private final ServerSocketChannel channel;
    private final ThreadFactory threads;
    private final Handler handler;

    public Listener(Home home, String subscription, ThreadFactory threads, Handler handler) throws IOException {
        this.threads = threads;
        this.handler = handler;
        home.makeControl();
        Sockets sockets = new Sockets(home, subscription);
        for (Path other : sockets.all()) {
            removeIfDead(other);
        }
        socket = sockets.fresh();
        channel = Sockets.listen(socket);
        start(this::accept);
    }

    /** Commands that are under way go on to their end. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(socket);
        }
    }

    private static void removeIfDead(Path other) throws IOException {
        try (SocketChannel alive = Sockets.connect(other)) {
            if (alive == null) {
                Files.deleteIfExists(other);
            }
        }
    }

    private void accept() {
        try (channel) {
            while (true) {
                SocketChannel caller = channel.accept();
                start(() -> serve(caller));
            }
        } catch (IOException ended) {
            if (Files.exists(socket)) {
                LOG.warn("Commands no longer reach this instance: {}", ended.toString());
            }
        }
    }

    private void serve(SocketChannel caller) {
        try (caller) {
            Wire wire = new Wire(caller);
            wire.send(outcomeOf(wire.receive(), wire));
        } catch (IOException callerIsGone) {
            // What it has asked for is done all the same.
        }
    }

    private List<String> outcomeOf(List<String> request, Wire wire) {
        try {
            return List.of(
                    Wire.ANSWER,
                    handler.handle(request, line -> tell(wire, line)).name());
        } catch (SpoorException failure) {
            return List.of(Wire.FAILURE, failure.kind().name(), failure.getMessage());
        } catch (RuntimeException bug) {
            LOG.error("The command {} has failed.", request.get(0), bug);
            return List.of(
                    Wire.FAILURE,
                    SpoorException.Kind.STOPPED.name(),
                    "Spoor has a fault of its own. The running instance's log has more.");
        }
    }

    private static void tell(Wire wire, String line) {
        try {
            wire.send(List.of(Wire.LINE, line));
        } catch (IOException callerIsGone) {
            // A command is not cut short because nobody listens.
        }
    }

    private void start(Runnable task) {
        Thread thread = threads.newThread(task);
        thread.setDaemon(true);
        thread.start();
    }
}
