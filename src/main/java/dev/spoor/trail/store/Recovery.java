package dev.spoor.trail.store;

import dev.spoor.change.Bookmark;
import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a trail stands after its last whole commit. That may lie past the head: a commit's blocks are flushed first, and
 * readers may have seen a head that a power failure then took back.
 *
 * @param begun when the last segment was started
 */
record Recovery(Head head, Contents contents, Bookmark bookmark, Instant begun) {
    /** Checks the whole of the last segment, and changes nothing. Null if there is no trail. */
    static @Nullable Recovery of(Path folder) throws IOException {
        Head durable = Head.in(folder);
        NavigableSet<Long> segments = Segment.allIn(folder);
        if (durable != null && segments.ceiling(durable.end().segment()) == null) {
            throw Segment.missing(folder, durable.end().segment());
        }
        if (segments.isEmpty()) {
            return null;
        }
        long last = segments.last();
        UUID id =
                durable == null ? Segment.trailOf(folder, last) : durable.end().trail();
        try (SegmentReader reader = new SegmentReader(folder, new Place(id, last, 0))) {
            return scan(
                    folder,
                    reader,
                    durable != null && durable.end().segment() == last
                            ? durable.end().offset()
                            : 0);
        }
    }

    private static Recovery scan(Path folder, SegmentReader reader, long durableBytes) throws IOException {
        Ledger ledger = new Ledger(folder);
        List<Block> uncommitted = new ArrayList<>();
        Head head = null;
        Instant begun = Instant.EPOCH;
        long limit = Math.max(durableBytes, reader.size());
        try {
            for (Header header = reader.next(limit); header != null; header = reader.next(limit)) {
                Block block = reader.load(header);
                if (Ledger.changesContents(header)) {
                    uncommitted.add(block);
                } else if (header.type() == Header.COMMIT) {
                    uncommitted.forEach(ledger::add);
                    uncommitted.clear();
                    ledger.add(block);
                    begun = head == null ? ledger.contents().time() : begun;
                    head = new Head(reader.place(), header.number());
                }
            }
        } catch (SpoorException damage) {
            if (head == null || head.end().offset() < durableBytes) {
                throw damage;
            }
            // Else it is a torn tail, which nobody was told of.
        }
        if (head == null || head.end().offset() < durableBytes) {
            throw reader.place().damaged(folder.toString(), "the file does not end on a commit");
        }
        return new Recovery(head, ledger.contents(), ledger.bookmark(), begun);
    }
}
