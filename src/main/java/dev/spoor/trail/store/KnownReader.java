package dev.spoor.trail.store;

import dev.spoor.codec.Input;
import dev.spoor.codec.Output;
import java.time.Instant;
import java.util.UUID;

/**
 * A reader that retention waits for.
 *
 * @param id tells apart subscriptions of one name in different homes
 * @param number the oldest entry that it needs
 * @param seen when it said so
 */
public record KnownReader(String id, String name, long number, Instant seen) {
    /** An id names a file, so it can be nothing else. */
    public static final String ID = "[0-9a-f]{12}";

    public static String newId() {
        return UUID.randomUUID().toString().substring(24);
    }

    Output write(Output out) {
        return out.text(id).text(name).number(number).time(seen);
    }

    static KnownReader read(Input in) {
        return new KnownReader(in.text(), in.text(), in.number(), in.time());
    }
}
