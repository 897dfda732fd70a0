package dev.spoor.sink.jdbc.postgres;

import dev.spoor.sink.jdbc.TargetTable;

/**
 * What only this dialect needs to know of a target table.
 *
 * @param version changes when the table or a column of it is altered
 * @param truncatable whether this user may truncate it, and no foreign key forbids that
 */
record TableFacts(long oid, long version, boolean partitioned, boolean truncatable) {
    static TableFacts of(TargetTable table) {
        return (TableFacts) table.facts();
    }

    /** The table with its partitions, but without the tables that inherit from it. */
    static String only(TargetTable table) {
        return (of(table).partitioned ? "" : "ONLY ") + table.quoted();
    }
}
