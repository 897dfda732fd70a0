package dev.spoor.trail.store;

import dev.spoor.change.Change;
import java.time.Instant;
import java.util.List;

/** What a trail holds. Entries are numbered from 1, without gaps; the parts of one transaction share a number. */
public sealed interface Entry permits Contents, Entry.Part {
    long number();

    /** False if another part of the same entry follows. */
    default boolean ends() {
        return !(this instanceof Part part) || part.last();
    }

    /**
     * A transaction or a copy, or as much of it as one block holds.
     *
     * @param id the source's own id of the transaction
     * @param last whether it ends with the commit
     * @param copied in the last part of a copy, the ids of its tables
     */
    record Part(
            long number,
            boolean copy,
            String id,
            Instant commitTime,
            List<Change> changes,
            boolean last,
            List<String> copied)
            implements Entry {}
}
