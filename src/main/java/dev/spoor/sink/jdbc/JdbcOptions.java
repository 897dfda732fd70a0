package dev.spoor.sink.jdbc;

import dev.spoor.jdbc.Database;
import org.jspecify.annotations.Nullable;

/** What a user said about one database sink, and which subscription it serves. */
public record JdbcOptions(
        String subscription,
        String sink,
        Database database,
        Conflicts conflicts,
        ExistingRows existingRows,
        ExtraRows extraRows,
        Mode mode,
        @Nullable Origin origin,
        Triggers triggers,
        Sequences sequences) {
    /** What a table on the target holds. */
    public enum Mode {
        /** The source's rows. */
        MIRROR,
        /** A row for each image of each change. */
        AUDIT
    }

    /** What to do when the target differs from what a change expects. */
    public enum Conflicts {
        /** Put a missing row back, ignore the delete of one, and stop at an inserted key that exists. */
        CONVERGE,
        STOP,
        /** As CONVERGE, but an insert overwrites the row that is there. */
        SOURCE_WINS,
        /** Keep the target as it is. */
        TARGET_WINS
    }

    /** What a first copy does with rows that are in the table already. */
    public enum ExistingRows {
        REFUSE,
        REPLACE,
        /** Keep them, and overwrite those whose key the source has too. */
        MERGE
    }

    /** What to do about a table whose triggers cannot be switched off. */
    public enum Triggers {
        REFUSE,
        ALLOW
    }

    /** What a later copy does with the rows that it lacks, where they may be there on purpose. */
    public enum ExtraRows {
        STOP,
        KEEP,
        DELETE
    }

    /** Whether the target's sequences and auto-increment counters are brought up to the source's. */
    public enum Sequences {
        FOLLOW,
        IGNORE
    }

    /** What its bookmark goes by. Branches may well run one route, under the same names, and differ only in their origin. */
    String identity() {
        return origin == null ? sink : sink + " " + origin;
    }

    public String place() {
        return database.place();
    }
}
