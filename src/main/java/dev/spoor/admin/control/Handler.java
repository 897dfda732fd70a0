package dev.spoor.admin.control;

import java.util.List;
import java.util.function.Consumer;

/** Carries out commands on one subscription, in this process or in another. */
public interface Handler {
    /** How a command has ended, unless with a {@link dev.spoor.change.SpoorException}. */
    enum Answer {
        DONE,
        /** It was done, and has found something that needs a decision. */
        FOUND_SOMETHING,
        /** The subscription does not run here, and nothing was done. */
        NOT_RUNNING
    }

    /**
     * May take as long as the command does.
     *
     * @param request the command's name, and then its arguments
     * @param lines takes its output as it comes
     */
    Answer handle(List<String> request, Consumer<String> lines);
}
