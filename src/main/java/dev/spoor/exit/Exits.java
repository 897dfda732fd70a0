package dev.spoor.exit;

import dev.spoor.sink.Sink;
import java.util.List;
import java.util.function.Consumer;

/**
 * The exits before one sink of one subscription.
 *
 * @param steps in route order
 * @param log takes what exits write to the event log
 */
public record Exits(String subscription, List<ExitStep> steps, Consumer<String> log) {
    /** The sink, firing these exits around its writes. */
    public Sink around(Sink sink) {
        return steps.isEmpty() ? sink : new ExitSink(sink, this);
    }
}
