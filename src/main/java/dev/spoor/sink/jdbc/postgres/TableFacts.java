package dev.spoor.sink.jdbc.postgres;

import dev.spoor.postgres.Quote;
import dev.spoor.sink.jdbc.Origin;
import dev.spoor.sink.jdbc.TargetTable;
import org.jspecify.annotations.Nullable;

/**
 * What only this dialect needs to know of a target table.
 *
 * @param version changes when the table or a column of it is altered
 * @param truncatable whether this user may truncate it, and no foreign key forbids that
 */
record TableFacts(long oid, long version, boolean partitioned, boolean truncatable, Triggers triggers) {
    /** What fires on a write in only one of the session's roles. */
    enum Triggers {
        NONE,
        /** Foreign keys that are checked at once, and change nothing. */
        CHECKS,
        /** Those, and foreign keys of other tables that follow a delete or a changed key. */
        CASCADES,
        OTHERS
    }

    static TableFacts of(TargetTable table) {
        return (TableFacts) table.facts();
    }

    /** A further condition, which keeps to the rows of an origin. */
    static String andFrom(@Nullable Origin origin) {
        return origin == null ? "" : " AND " + Quote.name(origin.column()) + " = " + Quote.text(origin.value());
    }

    /** The table with its partitions, but without the tables that inherit from it. */
    static String only(TargetTable table) {
        return (of(table).partitioned ? "" : "ONLY ") + table.quoted();
    }
}
