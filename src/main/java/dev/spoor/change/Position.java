package dev.spoor.change;

import java.util.Optional;
import java.util.OptionalLong;

/** A place in a source's log. Only that source can read or compare it; {@code toString} is its form for people. */
public interface Position {
    /** Whether whoever holds everything up to here also holds everything up to {@code other}. */
    boolean covers(Position other);

    /** Where a sink stands once it has taken {@code next} too. That is further only where a log has several strands. */
    default Position then(Position next) {
        return next;
    }

    /** The form in which a bookmark stores it. */
    String stored();

    /** A place in a log that is a row of files. */
    record InFile(String file, long offset) {}

    default Optional<InFile> inFile() {
        return Optional.empty();
    }

    /** The place as one number that grows with it, where the log has such numbers. */
    default OptionalLong offset() {
        return OptionalLong.empty();
    }
}
