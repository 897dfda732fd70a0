package dev.spoor.exit;

import dev.spoor.change.SchemaChange;
import java.util.Set;

/** What an exit does around commits and schema changes. */
public interface CommitHook {
    /** Where the hook is fired. */
    enum Point {
        /** After the last change of a source transaction, or of a table's copy. */
        BEFORE_COMMIT,
        /** Once that is visible on the target. At least once: a call that a crash cut off is made at the next start. */
        AFTER_COMMIT,
        /** Before the target commits, which it may do for several source transactions at once, or for none. */
        BEFORE_PHYSICAL_COMMIT,
        AFTER_PHYSICAL_COMMIT,
        /** Before the sink follows a schema change, and after it, in the same transaction where the target has that. */
        BEFORE_DDL,
        AFTER_DDL
    }

    /** Asked once. */
    Set<Point> events();

    /** Returns false at {@link Point#BEFORE_PHYSICAL_COMMIT} to defer the commit. Elsewhere the result is ignored. */
    boolean fire(Point point, Commit commit) throws Exception;

    /** Returns the change that goes on: at {@link Point#BEFORE_DDL} it may be rewritten, or have the fate of being dropped. */
    default SchemaChange fire(Point point, SchemaChange change) throws Exception {
        return change;
    }
}
