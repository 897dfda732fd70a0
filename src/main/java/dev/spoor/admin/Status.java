package dev.spoor.admin;

import dev.spoor.change.SpoorException;
import org.jspecify.annotations.Nullable;

/**
 * One subscription at one moment.
 *
 * @param position what every sink holds; null before the first delivery
 * @param changes the rows copied, inserted, updated or deleted since the subscription started
 * @param conflicts how often the target differed from what a change expected
 * @param copy how far the running copy is; null when none runs
 * @param error why it has failed or is retrying
 * @param everConnected whether it has reached its source and all its sinks since it started
 */
public record Status(
        String name,
        State state,
        @Nullable String position,
        long changes,
        long conflicts,
        @Nullable CopyProgress copy,
        @Nullable SpoorException error,
        boolean everConnected) {

    public enum State {
        STARTING,
        COPYING,
        STREAMING,
        RETRYING,
        /** Another instance has the subscription. */
        STANDBY,
        /** It was stopped, or it has caught up and was asked to go no further. */
        STOPPED,
        FAILED
    }

    /**
     * How far a copy is.
     *
     * @param table the table that is being read
     * @param rows read so far, of all tables
     * @param estimatedRows from the source's statistics, so it may be too low or too high
     */
    public record CopyProgress(String table, int tablesDone, int tables, long rows, long estimatedRows) {}
}
