package com.datamirror.ts.target.publication.userexit;

import java.sql.Connection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One write to a table, just before or after it is made. Truncates and refreshes have no images. */
public interface ReplicationEventIF {
    /** One of the {@link ReplicationEventTypes}. */
    int getEventType();

    /** The target table's name, without its schema and without quotes. */
    String getTableName();

    /** The target table's schema. */
    String getTablePath();

    /** Empty: only IBM i has members. */
    String getSourceMemberName();

    /** The new row of an insert or an update, in the target's columns. At a before event, setters change what is written. */
    @Nullable
    DataRecordIF getData();

    /**
     * The old row of an update or a delete, in the target's columns. It may have only the key. That key finds the target's
     * row, so an exit that edits keys has to edit them here too.
     */
    @Nullable
    DataRecordIF getBeforeData();

    /** The new row as it reached the sink, then the journal's columns, whose names begin with an ampersand. Read-only. */
    @Nullable
    DataRecordIF getSourceData();

    /** The old row, in the form of {@link #getSourceData}. */
    @Nullable
    DataRecordIF getSourceBeforeData();

    /** Null: Spoor does not read the target's row for an exit. The shared connection can. */
    @Nullable
    DataRecordIF getCurrentData();

    /** Spoor's own: the column of the sink's option {@code origin}, with its value. Empty if it has none. */
    Map<String, String> getOrigin();

    /** Where the change comes from. */
    JournalHeaderIF getJournalHeader();

    /** For an update, the header with the entry type UB; else null. */
    @Nullable
    JournalHeaderIF getBeforeJournalHeader();

    /** Writes to the event log. Any thread may call it. */
    void logEvent(@Nullable String message);

    /** What this step's subscription exit has stored, or else another step's before the same sink; or null. */
    @Nullable
    Object getUserExitSubscriptionContext();

    /** Stores an object for the tables' exits to share. */
    void setUserExitSubscriptionContext(@Nullable Object context);

    /**
     * The sink's connection, in the transaction that applies the changes. It sees each change before this one, and it cannot
     * be committed, rolled back or closed. If the sink is no database, asking for it stops the subscription.
     */
    Connection getSharedConnection();
}
