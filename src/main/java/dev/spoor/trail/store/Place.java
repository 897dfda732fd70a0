package dev.spoor.trail.store;

import dev.spoor.change.SpoorException;
import java.util.UUID;

/**
 * Where a block starts.
 *
 * @param segment the number of the segment's first entry, which names its file
 */
public record Place(UUID trail, long segment, long offset) {
    public String fileName() {
        return Segment.fileName(segment);
    }

    SpoorException damaged(String folder, String what) {
        return SpoorException.stopped("The trail " + folder + " is damaged in " + fileName() + " at offset " + offset
                + ": " + what + ". Put that file back from a backup. " + Trail.MAKE_ANEW);
    }
}
