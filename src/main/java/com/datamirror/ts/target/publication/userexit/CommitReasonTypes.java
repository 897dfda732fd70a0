package com.datamirror.ts.target.publication.userexit;

/** Why there is a commit. */
public final class CommitReasonTypes {
    /** A source transaction has ended. */
    public static final int SOURCE_COMMIT = 1;

    /** Spoor never gives this reason. */
    public static final int OPERATION_WITHOUT_COMMITMENT_CONTROL = 2;

    /** A table's copy is complete. */
    public static final int REFRESH = 3;

    /** The subscription stops: the last chance for a deferred commit. */
    public static final int SHUTDOWN = 4;

    /** Only the position has moved, or a deferred commit is offered again. */
    public static final int REPORT_POSITION = 5;

    /** Spoor never gives this reason: it keeps transactions whole. */
    public static final int INTERIM_COMMIT = 7;

    private CommitReasonTypes() {}
}
