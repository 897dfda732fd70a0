package dev.spoor.source.mysql.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The text of one row's values, as UTF-8. */
final class Output {
    private static final byte[] HEX = {'0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'};
    private static final int USUAL_SIZE = 256;
    private static final int LARGE = 1 << 20;

    private byte[] bytes = new byte[USUAL_SIZE];
    private int size;
    private boolean replaced;

    int size() {
        return size;
    }

    String since(int start) {
        return new String(bytes, start, size - start, UTF_8);
    }

    /** Ends the row. A large one keeps the array, so that it is not in memory twice. */
    byte[] take() {
        byte[] taken = size > LARGE && size > bytes.length - bytes.length / 8 ? bytes : Arrays.copyOf(bytes, size);
        if (bytes.length > LARGE) {
            bytes = new byte[USUAL_SIZE];
        }
        size = 0;
        return taken;
    }

    /** Stands in for bytes that are no character. */
    void replacement() {
        replaced = true;
        codePoint(0xfffd);
    }

    /** Whether there was a {@link #replacement} since the last call. */
    boolean takeReplaced() {
        boolean was = replaced;
        replaced = false;
        return was;
    }

    Output add(int oneByte) {
        reserve(1);
        bytes[size++] = (byte) oneByte;
        return this;
    }

    void add(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
    }

    Output ascii(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[size++] = (byte) text.charAt(i);
        }
        return this;
    }

    void codePoint(int point) {
        if (point < 0x80) {
            add(point);
            return;
        }
        int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        add((0xff80 >> following) | (point >> (6 * following)));
        while (following-- > 0) {
            add(0x80 | ((point >> (6 * following)) & 0x3f));
        }
    }

    void hex(byte[] source, int from, int to) {
        reserve(Math.multiplyExact(2, to - from));
        for (int i = from; i < to; i++) {
            bytes[size++] = HEX[(source[i] >> 4) & 15];
            bytes[size++] = HEX[source[i] & 15];
        }
    }

    void signed(long number) {
        if (number < 0) {
            add('-');
        }
        unsigned(Math.abs(number));
    }

    void unsigned(long number) {
        if (number < 0) {
            ascii(Long.toUnsignedString(number));
        } else {
            digits(number, 1);
        }
    }

    /** A number that is not negative, with zeros before it up to the width. */
    Output digits(long number, int width) {
        int count = 1;
        for (long limit = 10; count < 19 && number >= limit; limit *= 10) {
            count++;
        }
        count = Math.max(count, width);
        reserve(count);
        long rest = number;
        for (int i = size + count - 1; i >= size; i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += count;
        return this;
    }

    /** Takes this character off the end, as often as it is there after {@code start}. */
    void strip(char trailing, int start) {
        while (size > start && bytes[size - 1] == trailing) {
            size--;
        }
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size + USUAL_SIZE, more), size + size / 2));
        }
    }
}
