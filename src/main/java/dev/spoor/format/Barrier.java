package dev.spoor.format;

/**
 * The headers of a record that goes to every partition of its topic, such as a truncate. A reader holds each partition
 * at it until all have reached it, and then applies it once.
 */
public final class Barrier {
    /** Tells it from the topic's other barriers. */
    public static final String ID = "spoor.barrier";

    /** How many partitions have it, as decimal text. */
    public static final String PARTITIONS = "spoor.partitions";

    private Barrier() {}
}
