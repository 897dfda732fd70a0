package dev.spoor.trail.store;

import dev.spoor.codec.Output;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How far a trail is durable. Readers read up to here; and a bad block before here is damage, not a torn tail.
 *
 * @param end just after the last commit
 * @param number of the last entry
 */
record Head(Place end, long number) {
    static final String FILE = "head";

    static @Nullable Head in(Path folder) throws IOException {
        return Slip.read(
                folder.resolve(FILE),
                in -> {
                    Segment.requireVersion(folder.resolve(FILE), in.number());
                    return new Head(new Place(in.id(), in.number(), in.number()), in.number());
                },
                "Stop the writer and delete that file: the writer's next run makes it again from the segments.");
    }

    void write(Path folder) throws IOException {
        Slip.write(
                folder.resolve(FILE),
                new Output()
                        .number(Segment.VERSION)
                        .id(end.trail())
                        .number(end.segment())
                        .number(end.offset())
                        .number(number));
    }
}
