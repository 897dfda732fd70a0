package dev.spoor.trail.store;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A trail as its readers see it, here or on another machine; {@code toString} names it. A call with an id fails if the
 * trail has been made anew since. Every failure is a SpoorException.
 */
public interface Trail {
    /** The fix for a trail that cannot be mended. */
    String MAKE_ANEW =
            "Else start over: run 'spoor drop' for the writer and for each reader, delete the trail's folder,"
                    + " and run the readers with existingRows=replace.";

    /** Null if no writer has made the trail yet. */
    @Nullable
    Summary summary();

    /** As they are after the entry of that number. */
    Contents contentsAt(UUID id, long number);

    /**
     * All that is needed to read the entries after this one, and then whatever is written.
     *
     * @param behind the last block that an earlier call with the same number gave, to go on from there
     */
    Blocks read(UUID id, long after, @Nullable Place behind);

    /** Keeps the entries from the reader's position on. Fails if they are gone already. */
    void hold(UUID id, KnownReader reader);

    /** Returns whether the trail knew that reader. */
    boolean forget(String readerId);
}
