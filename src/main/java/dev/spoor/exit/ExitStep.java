package dev.spoor.exit;

import dev.spoor.change.TablePatterns;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An exit, and what the route says about it.
 *
 * @param name names it in messages, as in {@code java:SoftDelete}
 * @param tables by the target's names; null for all
 * @param events null for those that each hook asks for
 * @param replace whether the exit does, in the sink's place, the writes that it is fired for
 */
public record ExitStep(
        String name,
        Exit exit,
        @Nullable TablePatterns tables,
        @Nullable Set<EntryPoint> events,
        String parameter,
        boolean replace) {
    /** Names it in a finding. */
    public String place() {
        return "exit " + name;
    }
}
