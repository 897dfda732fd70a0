package dev.spoor.trail;

import dev.spoor.change.SpoorException;
import dev.spoor.trail.store.Trail;
import java.nio.file.Path;

/**
 * What a subscription needs to read a trail.
 *
 * @param place how messages name it
 * @param copies whether a table that is new to a sink gets the trail's copy of it
 * @param idFile where the home keeps the id by which the trail knows it
 */
public record ReaderOptions(String name, String place, Trail trail, boolean copies, Path idFile) {
    SpoorException stop(String problem) {
        return SpoorException.stopped(place + ": " + problem);
    }
}
