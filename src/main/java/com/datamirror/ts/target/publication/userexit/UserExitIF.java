package com.datamirror.ts.target.publication.userexit;

/**
 * An exit around the writes to one table. Its class needs a constructor without parameters, and gets an instance for each
 * table. One thread at a time calls it. Whatever it throws stops the subscription, and rolls the transaction back.
 */
public interface UserExitIF {
    /** Called before the table's first event, and after the subscription's exits have been initialized. */
    void init(ReplicationEventPublisherIF publisher) throws UserExitException;

    /**
     * Called for each event that was subscribed to, in source order.
     *
     * @return false, before a truncate, an insert, an update or a delete, to skip that write and its after event. At any
     *     other event the result is ignored
     */
    boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException;

    /** Called last, if {@link #init} succeeded. After a rollback, a new instance gets the same changes again. */
    void finish() throws UserExitException;
}
