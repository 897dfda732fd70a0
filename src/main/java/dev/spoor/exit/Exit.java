package dev.spoor.exit;

import dev.spoor.change.Finding;
import java.util.List;

/**
 * One kind of exit: a Java class, a stored procedure or a route. It holds no state. Whenever a sink starts to write, and
 * again after each rollback, it opens new {@link Hooks}.
 *
 * <p>Whatever a method here or of a hook throws stops the subscription, with the exit's name, the table and the key added
 * to the message. A passing failure of the shared connection is tried again instead.
 */
public interface Exit {
    /** All exits of a sink are opened, in route order, before any is asked for a table's hook. */
    Hooks open(ExitContext context) throws Exception;

    /** Whether its hooks can keep a change from being written. */
    default boolean maySkip() {
        return true;
    }

    /** What is wrong with the exit for these tables. It runs none of the user's code, and changes nothing. */
    default List<Finding> check(ExitContext context, List<ExitTable> tables) {
        return List.of();
    }

    /** Whether it may have hooks for tables, which can skip and edit rows. */
    default boolean watchesTables() {
        return true;
    }
}
