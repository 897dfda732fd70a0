package dev.spoor.source.mysql.binlog;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;

/** One event's bytes up to its checksum, which is worked out on the way. */
final class Checked extends InputStream {
    private static final int CHECKSUM_BYTES = 4;

    private final InputStream in;
    private final CRC32 crc = new CRC32();
    private final byte[] trailer = new byte[CHECKSUM_BYTES];
    private long left;

    Checked(InputStream in) {
        this.in = in;
    }

    void begin(int headerBytes) {
        crc.reset();
        left = headerBytes;
    }

    /** Takes the size of all that follows the header, and returns that of the body. */
    int expect(int bytes, boolean hasChecksum) {
        left = hasChecksum ? bytes - CHECKSUM_BYTES : bytes;
        return (int) left;
    }

    /** Passes over what is left of the event, and returns its checksum. */
    int end(boolean hasChecksum) throws IOException {
        skipNBytes(left);
        int sum = (int) crc.getValue();
        if (hasChecksum) {
            boolean same = in.readNBytes(trailer, 0, CHECKSUM_BYTES) == CHECKSUM_BYTES;
            for (int i = 0; i < CHECKSUM_BYTES; i++) {
                same &= trailer[i] == (byte) (sum >> (8 * i));
            }
            if (!same) {
                throw new UnreadableEvent("a damaged event, whose checksum is wrong");
            }
        }
        return sum;
    }

    @Override
    public int read() throws IOException {
        return read(trailer, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(trailer[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = left == 0 && length > 0 ? -1 : in.read(into, offset, (int) Math.min(length, left));
        if (count > 0) {
            crc.update(into, offset, count);
            left -= count;
        }
        return count;
    }
}
