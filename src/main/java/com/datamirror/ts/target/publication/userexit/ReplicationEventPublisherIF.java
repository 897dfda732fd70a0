package com.datamirror.ts.target.publication.userexit;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/** What a table's exit gets when it starts. It may keep it. */
public interface ReplicationEventPublisherIF {
    /** The step's option {@code parameter}; empty if it has none. */
    String getParameter();

    /**
     * Asks for the events of a mask of {@link ReplicationEventTypes}. An exit that asks for none gets all ten. The step's
     * option {@code events} overrides both.
     *
     * @throws IllegalStateException outside {@code init}
     */
    void subscribeEvent(int events);

    /**
     * Takes events away: from those that were subscribed to or, if none are, from the default ones.
     *
     * @throws IllegalStateException outside {@code init}
     */
    void unsubscribeEvent(int events);

    /** Writes to the event log. Any thread may call it. */
    void logEvent(@Nullable String message);

    /** What this step's subscription exit has stored, or else another step's before the same sink; or null. */
    @Nullable
    Object getUserExitSubscriptionContext();

    /**
     * The sink's connection, in the transaction that applies the changes. It sees each change before this one, and it cannot
     * be committed, rolled back or closed. If the sink is no database, asking for it stops the subscription.
     */
    Connection getSharedConnection();
}
