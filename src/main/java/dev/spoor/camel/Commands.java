package dev.spoor.camel;

import dev.spoor.admin.Status;
import dev.spoor.admin.control.Handler;
import dev.spoor.change.SpoorException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The commands that a subscription takes while its route is started. */
final class Commands implements Handler {
    /** Only asks whether it is neither stopped nor failed. */
    static final String RUNS = "runs";

    private final CdcConsumer consumer;
    private final Map<String, Handler> byName;

    Commands(CdcConsumer consumer) {
        this.consumer = consumer;
        this.byName = Map.of(
                RUNS,
                (request, lines) -> runs(),
                Repairing.COMMAND,
                new Repairing(consumer),
                Refresh.NAME,
                (request, lines) -> new Refresh(consumer.subscription(), request, lines).runIn(consumer));
    }

    @Override
    public Answer handle(List<String> request, Consumer<String> lines) {
        if (!consumer.isStarted() || consumer.subscription().status().state() == Status.State.STANDBY) {
            return Answer.NOT_RUNNING;
        }
        Handler command = byName.get(request.get(0));
        if (command == null) {
            throw SpoorException.misconfigured("The running instance does not know the command '" + request.get(0)
                    + "'. Restart it with this release of Spoor.");
        }
        return command.handle(request, lines);
    }

    private Answer runs() {
        Status.State state = consumer.subscription().status().state();
        return state == Status.State.STOPPED || state == Status.State.FAILED ? Answer.NOT_RUNNING : Answer.DONE;
    }
}
