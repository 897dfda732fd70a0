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
 * @param triggered whether it has triggers, rules or foreign keys that fire in only one of the session's roles
 */
record TableFacts(long oid, long version, boolean partitioned, boolean truncatable, boolean triggered) {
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
