package dev.spoor.trail.store;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Transaction;
import dev.spoor.codec.Output;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Appends to a trail; the caller holds its lock. A commit flushes the blocks, and then moves the head. Segments end only
 * at commits, so all that is not committed is the tail of the last one.
 */
public final class TrailWriter implements Closeable {
    private final Path folder;
    private final long epoch = ThreadLocalRandom.current().nextLong();
    private SegmentWriter segment;
    private PartWriter parts;
    private Recovery committed;
    private Contents contents;

    /** Makes the trail, or cuts its torn tail. */
    public TrailWriter(Path folder) throws IOException {
        this.folder = folder;
        Recovery found = Recovery.of(folder);
        committed = found != null
                ? found
                : startSegment(
                        folder,
                        UUID.randomUUID(),
                        new Contents(1, Instant.now(), epoch, Catalog.of(List.of()), Map.of(), History.NONE),
                        Bookmark.NONE);
        contents = committed.contents();
        segment = new SegmentWriter(folder, committed.head().end());
        parts = new PartWriter(segment, committed.head().number());
        try {
            committed.head().write(folder);
        } catch (IOException failure) {
            segment.close();
            throw failure;
        }
    }

    /** Reads the bookmark, whether a writer is at work or not. */
    public static Bookmark bookmarkIn(Path folder) throws IOException {
        Recovery found = Recovery.of(folder);
        return found == null ? Bookmark.NONE : found.bookmark();
    }

    public Bookmark bookmark() {
        return committed.bookmark();
    }

    /** With what is not committed yet. */
    public Contents contents() {
        return contents;
    }

    public boolean isInsideTransaction() {
        return parts.isInsideTransaction();
    }

    /** Says what the trail carries from here on. Only between transactions. */
    public void declare(Catalog catalog, Map<String, Contents.Copy> copies) throws IOException {
        declare(catalog, copies, contents.history());
    }

    /** Likewise, where the history has more. */
    public void declare(Catalog catalog, Map<String, Contents.Copy> copies, History history) throws IOException {
        contents = new Contents(parts.nextNumber(), Instant.now(), epoch, catalog, copies, history);
        parts.append(Header.CONTENTS, contents.write(new Output()));
    }

    /** The number that the next entry gets. */
    public long nextNumber() {
        return parts.number() + 1;
    }

    /** The ids are those of the tables whose copy ends with this fragment. */
    public void append(Transaction fragment, List<String> copied) throws IOException {
        if (contents.epoch() != epoch) {
            declare(contents.catalog(), contents.copies());
        }
        parts.add(fragment, copied);
        if (!copied.isEmpty()) {
            contents = contents.withCopies(copied, parts.number());
        }
    }

    public void commit(Bookmark bookmark) throws IOException {
        if (parts.isInsideTransaction()) {
            throw new IllegalStateException("A commit inside a transaction");
        }
        parts.append(Header.COMMIT, Ledger.commit(bookmark, committed.bookmark()));
        committed = new Recovery(new Head(segment.sync(), parts.number()), contents, bookmark, committed.begun());
        committed.head().write(folder);
    }

    public void rollback() throws IOException {
        segment.cut();
        parts = new PartWriter(segment, committed.head().number());
        contents = committed.contents();
    }

    /** Starts a new segment if this one is large or old enough, and returns whether it did. Only right after a commit. */
    public boolean rollIfDue(long segmentBytes, Duration age) throws IOException {
        Head head = committed.head();
        boolean old = head.number() > head.end().segment()
                && committed.begun().plus(age).isBefore(Instant.now());
        if (!old && head.end().offset() < segmentBytes) {
            return false;
        }
        segment.close();
        contents = new Contents(
                head.number() + 1, Instant.now(), epoch, contents.catalog(), contents.copies(), contents.history());
        committed = startSegment(folder, head.end().trail(), contents, committed.bookmark());
        segment = new SegmentWriter(folder, committed.head().end());
        parts = new PartWriter(segment, contents.number());
        committed.head().write(folder);
        return true;
    }

    /** Discards what is not committed. */
    @Override
    public void close() throws IOException {
        segment.close();
    }

    private static Recovery startSegment(Path folder, UUID trail, Contents contents, Bookmark bookmark)
            throws IOException {
        Place end = SegmentWriter.create(folder, trail, contents, bookmark);
        return new Recovery(new Head(end, contents.number()), contents, bookmark, contents.time());
    }
}
