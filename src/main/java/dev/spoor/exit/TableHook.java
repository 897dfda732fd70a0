package dev.spoor.exit;

import java.util.EnumSet;
import java.util.Set;

/** What an exit does around the writes to one table. */
public interface TableHook {
    /** Asked once, and only if the step has no option {@code events}. */
    default Set<EntryPoint> events() {
        return EnumSet.allOf(EntryPoint.class);
    }

    /**
     * Returns false to skip a truncate, an insert, an update or a delete that has yet to be written: no later exit then
     * hears of it, and no after event follows. At any other entry point the result is ignored.
     */
    boolean fire(ExitEvent event) throws Exception;

    default void close() throws Exception {}
}
