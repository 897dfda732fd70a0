package dev.spoor.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A growing buffer of what {@link Input} reads. */
public final class Output {
    private static final int LONGEST_NUMBER_BYTES = 10;

    private byte[] bytes = new byte[256];
    private int size;

    /** Seven bits in a byte, the lowest first. */
    public Output number(long value) {
        reserve(LONGEST_NUMBER_BYTES);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    public Output flag(boolean value) {
        return number(value ? 1 : 0);
    }

    /** By its name, so that a release may add constants anywhere. */
    public Output choice(Enum<?> value) {
        return text(value.name());
    }

    public Output text(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        return number(encoded.length).raw(encoded, 0, encoded.length);
    }

    public Output optionalText(@Nullable String value) {
        return value == null ? flag(false) : flag(true).text(value);
    }

    public Output time(Instant value) {
        return number(value.getEpochSecond()).number(value.getNano());
    }

    public Output id(UUID value) {
        return number(value.getMostSignificantBits()).number(value.getLeastSignificantBits());
    }

    public <T> Output list(Collection<T> items, Consumer<T> item) {
        number(items.size());
        items.forEach(item);
        return this;
    }

    public Output raw(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
        return this;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Valid until the next change. */
    public ByteBuffer view() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, more) + 1024));
        }
    }
}
