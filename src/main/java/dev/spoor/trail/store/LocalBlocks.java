package dev.spoor.trail.store;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows a trail's segments up to its head, and the head as it moves. */
final class LocalBlocks implements Blocks {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(5);

    private final LocalTrail trail;
    private final long after;
    private Head head;
    private SegmentReader reader;

    /** The offset of the block that the caller has already; 0 for none. */
    private long repeated;

    LocalBlocks(LocalTrail trail, Head head, SegmentReader reader, long after, long repeated) {
        this.trail = trail;
        this.head = head;
        this.reader = reader;
        this.after = after;
        this.repeated = repeated;
    }

    @Override
    public @Nullable Block next() {
        return Disk.in(trail.folder(), this::awaitBlock).orElse(null);
    }

    @Override
    public void close() {
        Disk.in(trail.folder(), () -> {
            reader.close();
            return true;
        });
    }

    private Optional<Block> awaitBlock() throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        do {
            Header header = reader.next(reader.limit(head));
            if (header == null) {
                goOn();
            } else if (header.place().offset() == repeated) {
                repeated = 0;
            } else if (isNeeded(header)) {
                return Optional.of(reader.load(header));
            } else if (header.number() > after) {
                // Only to test it.
                reader.load(header);
            }
        } while (System.nanoTime() - deadline < 0);
        return Optional.empty();
    }

    private boolean isNeeded(Header header) {
        return header.type() == Header.TABLE
                || (header.number() > after && header.type() != Header.COMMIT && header.type() != Header.COPIED);
    }

    private void goOn() throws IOException {
        Place end = reader.place();
        if (end.segment() < head.end().segment()) {
            SegmentReader next = trail.open(new Place(end.trail(), reader.lastNumber() + 1, 0));
            reader.close();
            reader = next;
            return;
        }
        Head now = trail.head(end.trail());
        if (now.end().segment() < end.segment()
                || (now.end().segment() == end.segment() && now.end().offset() < end.offset())) {
            throw SpoorException.outdated("The trail " + trail + " has become shorter.");
        }
        if (now.equals(head)) {
            Disk.pause(POLL_INTERVAL);
        }
        head = now;
    }
}
