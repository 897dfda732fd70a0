package dev.spoor.source.mysql.binlog;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The events of a transaction that MySQL has compressed as a whole. They are unpacked as they are read. */
final class Payload extends BufferedInputStream {
    private static final int END_OF_HEADER = 0;
    private static final int COMPRESSION = 2;
    private static final int ZSTD = 0;
    private static final int NONE = 255;

    /** Takes the event's body, which must end where the event's does. */
    Payload(InputStream body) throws IOException {
        super(unpacked(body), 1 << 16);
    }

    boolean hasMore() throws IOException {
        mark(1);
        boolean more = read() >= 0;
        reset();
        return more;
    }

    private static InputStream unpacked(InputStream body) throws IOException {
        ByteArrayInputStream header = new ByteArrayInputStream(body);
        long compression = NONE;
        for (long field = header.readPackedLong(); field != END_OF_HEADER; field = header.readPackedLong()) {
            int length = header.readPackedInteger();
            if (field == COMPRESSION) {
                compression = header.readPackedLong();
            } else {
                body.skipNBytes(length);
            }
        }
        if (compression != ZSTD && compression != NONE) {
            throw new UnreadableEvent("a transaction that is compressed in the unknown way " + compression);
        }
        return compression == ZSTD ? new ZstdInputStreamNoFinalizer(body) : body;
    }
}
