package com.datamirror.ts.target.publication.userexit;

/** Where a change comes from. A field that the source's log does not have, such as the user or the job, is empty. */
public interface JournalHeaderIF {
    /** The source's id of the transaction; 0 in a copy. */
    String getCommitID();

    /** PT for an insert, UP, DL, RR for a copied row, CR for a truncate, RS for all else in a copy. */
    String getEntryType();

    /** U in a copy, else R. */
    String getJournalCode();

    /** When the source committed, in UTC, as {@code 2024-01-31 12:00:00.000000}. */
    String getTimestamp();

    /** The same as {@link #getTimestamp}. */
    String getUtcTimestamp();

    /** The source table's schema. */
    String getLibrary();

    /** The source table's name. */
    String getObjectName();

    /** Counts the transaction's changes, or the copy's rows, from 1. */
    String getRelativeRecNum();

    /** The change's id, which stays the same if it is delivered again. It is no number. */
    String getSeqNo();

    /** Who made the change. */
    String getUserName();

    /** The operating system's user who made the change. */
    String getJobUser();

    /** The job that made the change. */
    String getJobName();

    /** That job's number. */
    String getJobNumber();

    /** The log's name. */
    String getJournalName();

    /** The source table's member. */
    String getMemberName();

    /** The program that made the change. */
    String getProgramName();

    /** The source's host. */
    String getSystemName();
}
