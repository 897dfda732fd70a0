package dev.spoor.admin.control;

import dev.spoor.admin.Home;
import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Hands a command to whichever instance of a home runs the subscription. Its failure there is thrown here. */
public record Remote(Home home, String subscription) implements Handler {
    @Override
    public Answer handle(List<String> request, Consumer<String> lines) {
        try {
            for (Path socket : new Sockets(home, subscription).all()) {
                try (SocketChannel channel = Sockets.connect(socket)) {
                    Answer answer = channel == null ? Answer.NOT_RUNNING : ask(new Wire(channel), request, lines);
                    if (answer != Answer.NOT_RUNNING) {
                        return answer;
                    }
                }
            }
            return Answer.NOT_RUNNING;
        } catch (IOException failure) {
            throw SpoorException.misconfigured(
                    "Cannot use " + home.control() + " (" + failure + "). Run this as the user who runs Spoor.");
        }
    }

    private Answer ask(Wire wire, List<String> request, Consumer<String> lines) {
        try {
            wire.send(request);
            List<String> reply = wire.receive();
            for (; reply.get(0).equals(Wire.LINE); reply = wire.receive()) {
                lines.accept(reply.get(1));
            }
            if (reply.get(0).equals(Wire.FAILURE)) {
                throw new SpoorException(SpoorException.Kind.valueOf(reply.get(1)), reply.get(2), null);
            }
            return Answer.valueOf(reply.get(1));
        } catch (IOException ended) {
            throw SpoorException.stopped("The instance that ran " + subscription + " has ended before '"
                    + request.get(0) + "' was done. Start it again, or repeat the command.");
        }
    }
}
