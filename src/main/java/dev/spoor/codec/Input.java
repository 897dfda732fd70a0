package dev.spoor.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Output} wrote. No length is trusted beyond the bytes that are there. */
public final class Input {
    /** The bytes are not what this release writes. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Malformed(String what) {
            super(what);
        }
    }

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final byte[] bytes;
    private int at;

    public Input(byte[] bytes) {
        this.bytes = bytes;
    }

    public boolean hasMore() {
        return at < bytes.length;
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && at < bytes.length; shift += 7) {
            byte next = bytes[at++];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new Malformed("a number does not end");
    }

    public int below(long limit) {
        long value = number();
        if (value < 0 || value >= limit) {
            throw new Malformed("a number is out of range");
        }
        return (int) value;
    }

    public boolean flag() {
        return below(2) == 1;
    }

    public <E extends Enum<E>> E choice(Class<E> type) {
        String name = text();
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Malformed("this release does not know a " + type.getSimpleName() + " in it"));
    }

    public String text() {
        int length = below(bytes.length);
        return new String(bytes, skip(length), length, UTF_8);
    }

    public @Nullable String optionalText() {
        return flag() ? text() : null;
    }

    public Instant time() {
        long seconds = number();
        if (seconds < Instant.MIN.getEpochSecond() || seconds > Instant.MAX.getEpochSecond()) {
            throw new Malformed("a time is out of range");
        }
        return Instant.ofEpochSecond(seconds, below(NANOS_PER_SECOND));
    }

    public UUID id() {
        return new UUID(number(), number());
    }

    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = below(bytes.length); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }

    /** Returns where the skipped bytes start. */
    public int skip(int length) {
        if (length > bytes.length - at) {
            throw new Malformed("a value is longer than its block");
        }
        at += length;
        return at - length;
    }

    public int position() {
        return at;
    }

    public byte[] copyFrom(int start) {
        return Arrays.copyOfRange(bytes, start, at);
    }
}
