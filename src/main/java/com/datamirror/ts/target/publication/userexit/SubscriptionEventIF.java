package com.datamirror.ts.target.publication.userexit;

import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** A commit or a schema change, just before or after it is made. Spoor's commits are {@code dev.spoor.exit.iidr.CommitEvent}s, which tell more. */
public interface SubscriptionEventIF {
    /** One of the {@link SubscriptionEventTypes}. */
    int getEventType();

    /** One of the {@link CommitReasonTypes}. */
    int getCommitReason();

    /** When the source committed. */
    Timestamp getCommitTimeStamp();

    /** Writes to the event log. Any thread may call it. */
    void logEvent(@Nullable String message);

    /** The statements of a DDL event; none at a commit. */
    String[] getDdlStatements();

    /**
     * Replaces the statements of a DDL event.
     *
     * @throws IllegalStateException at a commit
     */
    void setDdlStatement(String[] statements);

    /** The schema in which a DDL event's statements ran; null at a commit. */
    @Nullable
    String getDdlSchema();

    /** The schema of a DDL event's table; null at a commit. */
    @Nullable
    String getDdlTableSchema();

    /** The name of a DDL event's table; null at a commit. */
    @Nullable
    String getDdlTableName();
}
