package dev.spoor.trail.store;

import dev.spoor.codec.Input;
import dev.spoor.codec.Output;
import java.util.List;
import java.util.UUID;

/**
 * A trail at one moment.
 *
 * @param first the oldest entry that it still has
 * @param last the newest that is durable
 */
public record Summary(UUID id, long first, long last, long segments, long bytes, List<KnownReader> readers) {
    /** Whether the writer has yet to say which tables it carries. */
    public boolean isBlank() {
        return last == 1;
    }

    public Output write(Output out) {
        return out.id(id)
                .number(first)
                .number(last)
                .number(segments)
                .number(bytes)
                .list(readers, reader -> reader.write(out));
    }

    public static Summary read(Input in) {
        return new Summary(
                in.id(), in.number(), in.number(), in.number(), in.number(), in.list(() -> KnownReader.read(in)));
    }
}
