package dev.spoor.source.mysql;

import dev.spoor.source.mysql.binlog.Location;
import dev.spoor.source.mysql.binlog.Opening;
import dev.spoor.source.mysql.binlog.Query;
import dev.spoor.source.mysql.statement.Name;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The events that the server has logged together: a transaction, one statement, or one phase of an XA transaction. */
final class Group implements AutoCloseable {
    enum Ending {
        COMMIT,
        ROLLBACK,
        XA_PREPARE,
        XA_COMMIT,
        XA_ROLLBACK
    }

    final Opening opening;
    final Location start;

    /** Its statements, and the rows of the tables in the catalog. */
    final Spool spool = new Spool();

    /** The savepoints that it has rolled back to. */
    final Set<String> rolledBackTo = new HashSet<>();

    /** Tables that it writes and that the patterns match, but that the catalog does not have. */
    final Set<Name> unknownTables = new HashSet<>();

    /** DDL comes first in its group. */
    @Nullable
    Query firstStatement;

    Ending ending = Ending.COMMIT;
    String xid = "";
    boolean inTransaction;
    boolean writesSpoorsOwn;
    boolean writesOthers;

    Group(Opening opening, Location start) {
        this.opening = opening;
        this.start = start;
        this.inTransaction = opening.begins();
    }

    /** Its name for people and for sinks. */
    String id() {
        return String.valueOf(opening.gtid() != null ? opening.gtid() : start);
    }

    /** Such as a bookmark's update, where a target is on the source's server. */
    boolean isOnlySpoorsOwn() {
        return writesSpoorsOwn && !writesOthers;
    }

    @Override
    public void close() {
        spool.close();
    }
}
