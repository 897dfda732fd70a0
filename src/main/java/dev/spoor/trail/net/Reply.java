package dev.spoor.trail.net;

import dev.spoor.change.OneLine;
import dev.spoor.change.SpoorException;
import dev.spoor.change.SpoorException.Kind;
import dev.spoor.codec.Input;
import dev.spoor.trail.store.Block;
import dev.spoor.trail.store.Header;
import dev.spoor.trail.store.Place;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Arrays;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One reply's frames, as the reader gets them. A length is believed only as far as bytes arrive. */
final class Reply implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int LONGEST_ANSWER = 256 << 20;

    private final String trail;
    private final HttpURLConnection connection;
    private final DataInputStream in;

    Reply(String trail, HttpURLConnection connection) throws IOException {
        this.trail = trail;
        this.connection = connection;
        this.in = new DataInputStream(new GZIPInputStream(connection.getInputStream(), BUFFER_BYTES));
    }

    /** Leaves the connection open for the next call. */
    byte[] answer() throws IOException {
        try (in) {
            require(tag() == Protocol.ANSWER);
            int length = in.readInt();
            require(length >= 0 && length <= LONGEST_ANSWER);
            byte[] answer = read(length);
            // Only its end checks the stream's checksum.
            require(in.read() < 0);
            return answer;
        }
    }

    /** Null if the trail is idle. */
    @Nullable
    Block block(UUID id) throws IOException {
        int tag = tag();
        if (tag == Protocol.IDLE) {
            return null;
        }
        require(tag == Protocol.BLOCK);
        try {
            Header header = Header.parse(new Place(id, in.readLong(), in.readLong()), read(Header.BYTES));
            return header.with(read(header.length()));
        } catch (Input.Malformed garbled) {
            // The writer has checked it on its disk, so another try may get it whole.
            throw new IOException("on the way, " + garbled.getMessage(), garbled);
        }
    }

    @Override
    public void close() {
        connection.disconnect();
    }

    private int tag() throws IOException {
        int tag = in.readUnsignedByte();
        if (tag != Protocol.FAILURE) {
            return tag;
        }
        String name = in.readUTF();
        Kind kind = Arrays.stream(Kind.values())
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(Kind.STOPPED);
        throw new SpoorException(kind, "The writer at " + trail + " says: " + OneLine.of(in.readUTF()), null);
    }

    private byte[] read(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException("the reply ends too early");
        }
        return bytes;
    }

    private static void require(boolean condition) throws IOException {
        if (!condition) {
            throw new IOException("the reply is garbled");
        }
    }
}
