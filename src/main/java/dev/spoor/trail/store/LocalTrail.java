package dev.spoor.trail.store;

import dev.spoor.change.SpoorException;
import dev.spoor.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A trail in a folder of this machine. It may be used by many threads and processes, beside its writer. */
public final class LocalTrail implements Trail {
    private final Path folder;
    private final Readers readers;

    /**
     * What a purge did.
     *
     * @param heldBy the reader that needs the next segment, if that was old enough to go too
     */
    public record Purged(int segments, long bytes, @Nullable KnownReader heldBy) {}

    public LocalTrail(Path folder) {
        this.folder = folder;
        this.readers = new Readers(folder);
    }

    @Override
    public @Nullable Summary summary() {
        return Disk.in(folder, () -> {
                    Head head = Head.in(folder);
                    return head == null ? Optional.<Summary>empty() : Optional.of(summaryAt(head));
                })
                .orElse(null);
    }

    @Override
    public Contents contentsAt(UUID id, long number) {
        return Disk.in(folder, () -> {
            Head head = head(id);
            Ledger ledger = new Ledger(folder);
            try (SegmentReader reader = open(new Place(id, segmentOf(number), 0))) {
                long limit = reader.limit(head);
                for (Header header = reader.next(limit); header != null; header = reader.next(limit)) {
                    if (header.number() > number) {
                        return ledger.contents();
                    }
                    if (Ledger.changesContents(header)) {
                        ledger.add(reader.load(header));
                    }
                }
                if (reader.lastNumber() < number) {
                    throw gone(reader.lastNumber() + 1);
                }
                return ledger.contents();
            }
        });
    }

    @Override
    public Blocks read(UUID id, long after, @Nullable Place behind) {
        return Disk.in(folder, () -> {
            Head head = head(id);
            Place from = behind != null ? behind : new Place(id, segmentOf(Math.min(after + 1, head.number())), 0);
            return new LocalBlocks(this, head, open(from), after, from.offset());
        });
    }

    @Override
    public void hold(UUID id, KnownReader reader) {
        Disk.in(folder, () -> {
            head(id);
            return readers.locked(() -> {
                segmentOf(reader.number());
                readers.put(reader);
                return true;
            });
        });
    }

    @Override
    public boolean forget(String readerId) {
        return Disk.in(folder, () -> readers.remove(readerId));
    }

    /** As the writer does when it starts. That covers its bookmarks after the last entry, which no reader gets to. */
    public void testLastSegment() {
        Disk.in(folder, () -> Recovery.of(folder) != null);
    }

    /** Removes, oldest first, the segments that were last written that long ago and that no known reader needs. */
    public Purged purge(Duration age) {
        return Disk.in(folder, () -> {
            Head head = Head.in(folder);
            return head == null ? new Purged(0, 0, null) : readers.locked(() -> purge(head, age));
        });
    }

    @Override
    public String toString() {
        return folder.toString();
    }

    Path folder() {
        return folder;
    }

    Head head(UUID id) throws IOException {
        Head head = Head.in(folder);
        if (head == null || !head.end().trail().equals(id)) {
            throw SpoorException.outdated("The trail " + folder + " was removed or made anew.");
        }
        return head;
    }

    SegmentReader open(Place from) throws IOException {
        try {
            return new SegmentReader(folder, from);
        } catch (NoSuchFileException missing) {
            throw gone(from.segment());
        }
    }

    private Summary summaryAt(Head head) throws IOException {
        NavigableSet<Long> segments = Segment.allIn(folder).headSet(head.end().segment(), true);
        if (!segments.contains(head.end().segment())) {
            throw Segment.missing(folder, head.end().segment());
        }
        // File.length gives 0 for one that has just been purged.
        long bytes = segments.stream()
                .mapToLong(first -> fileOf(first).toFile().length())
                .sum();
        return new Summary(head.end().trail(), segments.first(), head.number(), segments.size(), bytes, readers.all());
    }

    private Purged purge(Head head, Duration age) throws IOException {
        KnownReader slowest = readers.all().stream()
                .min(Comparator.comparingLong(KnownReader::number))
                .orElse(null);
        List<Long> segments =
                List.copyOf(Segment.allIn(folder).headSet(head.end().segment(), true));
        long bytes = 0;
        int removed = 0;
        for (; removed + 1 < segments.size(); removed++) {
            Path file = fileOf(segments.get(removed));
            if (Duration.between(Files.getLastModifiedTime(file).toInstant(), Instant.now())
                            .compareTo(age)
                    < 0) {
                break;
            }
            if (slowest != null && slowest.number() < segments.get(removed + 1)) {
                return new Purged(removed, bytes, slowest);
            }
            bytes += Files.size(file);
            Files.delete(file);
            // One by one, so that a crash leaves no hole.
            Folders.sync(folder);
        }
        return new Purged(removed, bytes, null);
    }

    private long segmentOf(long number) throws IOException {
        Long first = Segment.allIn(folder).floor(number);
        if (first == null) {
            throw gone(number);
        }
        return first;
    }

    private SpoorException gone(long number) throws IOException {
        return Segment.allIn(folder).floor(number) != null
                ? Segment.missing(folder, number)
                : SpoorException.outdated(
                        "The trail " + folder + " has just lost its entry " + number + " to a purge.");
    }

    private Path fileOf(long segment) {
        return folder.resolve(Segment.fileName(segment));
    }
}
