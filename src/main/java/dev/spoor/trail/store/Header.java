package dev.spoor.trail.store;

import dev.spoor.codec.Input;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * What precedes a block's payload. Its own checksum covers its place too, so no length is believed unless it was
 * written just there.
 *
 * @param number of the last entry that has begun up to the block's end
 * @param checksum of the payload
 */
public record Header(Place place, byte type, long number, int length, int checksum) {
    public static final int BYTES = 21;

    /** {@link Contents}. Each segment starts with one. */
    static final byte CONTENTS = 'S';

    /** Gives a table an index, for the changes that follow in the segment. */
    static final byte TABLE = 'T';

    /** Parts of transactions. */
    static final byte CHANGES = 'C';

    /** The tables whose copy has just ended, for those who pass over changes. */
    static final byte COPIED = 'F';

    /** The writer's bookmark, which ends what one commit made durable. */
    static final byte COMMIT = 'B';

    /** Room for the widest row that a database can send. */
    static final int LONGEST_PAYLOAD = 1 << 30;

    static Header of(Place place, byte type, long number, ByteBuffer payload) {
        return new Header(place, type, number, payload.remaining(), checksum(payload));
    }

    public static Header parse(Place place, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Header header = new Header(place, in.get(), in.getLong(), in.getInt(), in.getInt());
        if (in.getInt() != header.ownChecksum() || header.length < 0 || header.length > LONGEST_PAYLOAD) {
            throw new Input.Malformed("a block's header does not match its checksum");
        }
        return header;
    }

    public byte[] toBytes() {
        return fields(BYTES).putInt(ownChecksum()).array();
    }

    public Block with(byte[] payload) {
        if (payload.length != length || checksum(ByteBuffer.wrap(payload)) != checksum) {
            throw new Input.Malformed("a block does not match its checksum");
        }
        return new Block(this, payload);
    }

    static int checksum(ByteBuffer bytes) {
        CRC32C sum = new CRC32C();
        sum.update(bytes.duplicate());
        return (int) sum.getValue();
    }

    private ByteBuffer fields(int capacity) {
        return ByteBuffer.allocate(capacity)
                .put(type)
                .putLong(number)
                .putInt(length)
                .putInt(checksum);
    }

    private int ownChecksum() {
        return checksum(fields(BYTES + 3 * Long.BYTES)
                .putLong(place.trail().getLeastSignificantBits())
                .putLong(place.segment())
                .putLong(place.offset())
                .flip());
    }
}
