package dev.spoor.source.mysql.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** A place in an event's bytes. Reading beyond them throws {@link IndexOutOfBoundsException}. */
final class Input {
    final byte[] bytes;
    private int at;

    Input(byte[] bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    boolean hasMore() {
        return at < bytes.length;
    }

    /** Passes over some bytes, and returns where they start. */
    int skip(int length) {
        int start = Objects.checkFromIndexSize(at, length, bytes.length);
        at += length;
        return start;
    }

    int next() {
        return bytes[at++] & 0xff;
    }

    long littleEndian(int size) {
        long value = 0;
        for (int i = 0; i < size; i++) {
            value |= (long) next() << (8 * i);
        }
        return value;
    }

    long signed(int size) {
        int spare = Long.SIZE - 8 * size;
        return littleEndian(size) << spare >> spare;
    }

    long bigEndian(int size) {
        long value = 0;
        for (int i = 0; i < size; i++) {
            value = value << 8 | next();
        }
        return value;
    }

    int length(int size) {
        return (int) littleEndian(size);
    }

    /** The protocol's integer of one to nine bytes. */
    int packed() {
        int first = next();
        return switch (first) {
            case 252 -> length(2);
            case 253 -> length(3);
            case 254 -> length(8);
            default -> first;
        };
    }

    byte[] take(int length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    String name() {
        return new String(take(packed()), UTF_8);
    }

    /** Whether a bit is set in the map that starts at {@code map}, lowest bit first. */
    boolean bit(int map, int index) {
        return (bytes[map + (index >> 3)] & (1 << (index & 7))) != 0;
    }
}
