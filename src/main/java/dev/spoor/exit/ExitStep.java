package dev.spoor.exit;

import dev.spoor.change.Leeway;
import dev.spoor.change.TablePatterns;
import java.util.EnumSet;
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

    /** Whether it may keep rows that the source has deleted, as far as that shows before its hooks have started. */
    boolean mayKeepRows() {
        return replace
                || (exit.watchesTables()
                        && exit.maySkip()
                        && (events == null
                                || events.contains(EntryPoint.BEFORE_DELETE)
                                || events.contains(EntryPoint.BEFORE_TRUNCATE)));
    }

    /** How it may make a table that it names differ. One that writes in the sink's place must not get a row twice. */
    Leeway leeway() {
        if (replace) {
            Set<Leeway.Kind> all = EnumSet.allOf(Leeway.Kind.class);
            return Leeway.of(new Leeway.Reason("the " + place() + " writes in the sink's place", all, all));
        }
        return exit.watchesTables() && (events == null || events.stream().anyMatch(EntryPoint::allowsSkipping))
                ? Leeway.any("the " + place() + " may skip or edit changes")
                : Leeway.NONE;
    }
}
