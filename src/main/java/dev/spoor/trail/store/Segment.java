package dev.spoor.trail.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;

/** One file of a trail: a label, and then blocks. It is named after its first entry, and ends on a commit. */
final class Segment {
    static final int VERSION = 1;
    static final int LABEL_BYTES = 28;

    private static final long MAGIC =
            ByteBuffer.wrap("SPOORTRL".getBytes(US_ASCII)).getLong();
    private static final int DIGITS = 16;

    private Segment() {}

    static String fileName(long first) {
        String digits = Long.toString(first);
        return "0".repeat(Math.max(0, DIGITS - digits.length())) + digits + ".trail";
    }

    /** The first numbers of a folder's segments. */
    static NavigableSet<Long> allIn(Path folder) throws IOException {
        return Disk.list(folder, "\\d{" + DIGITS + "}\\.trail").stream()
                .map(file -> Long.parseLong(file.getFileName().toString(), 0, DIGITS, 10))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static byte[] label(UUID trail) {
        return ByteBuffer.allocate(LABEL_BYTES)
                .putLong(MAGIC)
                .putInt(VERSION)
                .putLong(trail.getMostSignificantBits())
                .putLong(trail.getLeastSignificantBits())
                .array();
    }

    /** The id of the trail that a segment says it belongs to. */
    static UUID trailOf(Path folder, long first) throws IOException {
        Path file = folder.resolve(fileName(first));
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer label = ByteBuffer.wrap(in.readNBytes(LABEL_BYTES));
            if (label.remaining() < LABEL_BYTES || label.getLong() != MAGIC) {
                throw new Place(new UUID(0, 0), first, 0)
                        .damaged(folder.toString(), "it does not start as a segment does");
            }
            requireVersion(file, label.getInt());
            return new UUID(label.getLong(), label.getLong());
        }
    }

    static SpoorException missing(Path folder, long first) {
        return SpoorException.stopped("The trail " + folder + " lacks its segment " + fileName(first)
                + ". Put that file back from a backup. " + Trail.MAKE_ANEW);
    }

    static void requireVersion(Path file, long version) {
        if (version != VERSION) {
            throw SpoorException.stopped(file + " has format " + version + ", and this release of Spoor reads format "
                    + VERSION + ". Run the release that wrote it.");
        }
    }
}
