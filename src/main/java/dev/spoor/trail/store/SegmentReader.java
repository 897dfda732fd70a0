package dev.spoor.trail.store;

import static java.nio.file.StandardOpenOption.READ;

import dev.spoor.change.SpoorException;
import dev.spoor.codec.Input;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Goes through one segment's blocks, and loads only those that are asked for. It never reads past the limit that it is given. */
final class SegmentReader implements Closeable {
    private static final int WINDOW_BYTES = 32 << 10;

    private final Path folder;
    private final FileChannel channel;
    private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
    private long windowOffset;
    private Place next;
    private @Nullable Header last;

    /** Starts at the segment's first block, or at a later place. */
    SegmentReader(Path folder, Place from) throws IOException {
        this.folder = folder;
        if (!Segment.trailOf(folder, from.segment()).equals(from.trail())) {
            throw new Place(from.trail(), from.segment(), 0)
                    .damaged(folder.toString(), "it is labelled as part of another trail");
        }
        this.next = new Place(from.trail(), from.segment(), Math.max(Segment.LABEL_BYTES, from.offset()));
        this.channel = FileChannel.open(folder.resolve(from.fileName()), READ);
    }

    /** Where the next block starts. */
    Place place() {
        return next;
    }

    /** How far the segment is durable. One that the head has left is so to its end. */
    long limit(Head head) throws IOException {
        return head.end().segment() == next.segment() ? head.end().offset() : size();
    }

    long size() throws IOException {
        return channel.size();
    }

    /** The next block's header, or null at the limit. */
    @Nullable
    Header next(long limit) throws IOException {
        if (next.offset() == limit) {
            return null;
        }
        try {
            Header header = Header.parse(next, read(next.offset(), Header.BYTES, limit));
            long end = next.offset() + Header.BYTES + header.length();
            if (end > limit) {
                throw cutShort();
            }
            next = new Place(next.trail(), next.segment(), end);
            last = header;
            return header;
        } catch (Input.Malformed malformed) {
            throw damaged(next, malformed);
        }
    }

    /** The block of the last header. */
    Block load(Header header) throws IOException {
        try {
            return header.with(read(header.place().offset() + Header.BYTES, header.length(), next.offset()));
        } catch (Input.Malformed malformed) {
            throw damaged(header.place(), malformed);
        }
    }

    /** The number of the last entry, once the limit is reached. */
    long lastNumber() {
        if (last == null || last.type() != Header.COMMIT) {
            throw damaged(next, cutShort());
        }
        return last.number();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private byte[] read(long offset, int length, long limit) throws IOException {
        if (offset + length > limit || (length > WINDOW_BYTES && offset + length > size())) {
            throw cutShort();
        }
        byte[] bytes = new byte[length];
        if (length > WINDOW_BYTES) {
            fill(ByteBuffer.wrap(bytes), offset, length);
            return bytes;
        }
        if (offset < windowOffset || offset + length > windowOffset + window.limit()) {
            windowOffset = offset;
            fill(window.clear().limit((int) Math.min(WINDOW_BYTES, limit - offset)), offset, length);
        }
        window.get((int) (offset - windowOffset), bytes);
        return bytes;
    }

    private void fill(ByteBuffer buffer, long offset, int atLeast) throws IOException {
        while (buffer.position() < atLeast) {
            if (channel.read(buffer, offset + buffer.position()) < 0) {
                throw cutShort();
            }
        }
        buffer.flip();
    }

    private static Input.Malformed cutShort() {
        return new Input.Malformed("the file ends too early");
    }

    private SpoorException damaged(Place place, Input.Malformed malformed) {
        return place.damaged(folder.toString(), String.valueOf(malformed.getMessage()));
    }
}
