package dev.spoor.sink.jdbc.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** A buffer that is filled again and again. */
final class Bytes {
    private static final int USUAL_SIZE = 1 << 16;
    private static final int LARGEST_KEPT = 1 << 20;

    /** For each byte that needs a backslash, what follows that; else 0. Statements and loaded lines agree on these. */
    private static final byte[] ESCAPED = new byte[256];

    static {
        String plain = "\\'\0\t\n";
        String escaped = "\\'0tn";
        for (int i = 0; i < plain.length(); i++) {
            ESCAPED[plain.charAt(i)] = (byte) escaped.charAt(i);
        }
    }

    private byte[] bytes = new byte[USUAL_SIZE];
    private int size;

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
        if (bytes.length > LARGEST_KEPT) {
            bytes = new byte[USUAL_SIZE];
        }
    }

    Bytes add(char ascii) {
        makeRoom(1);
        bytes[size++] = (byte) ascii;
        return this;
    }

    Bytes add(String text) {
        if (text.isEmpty()) {
            return this;
        }
        if (text.length() == 1 && text.charAt(0) < 0x80) {
            return add(text.charAt(0));
        }
        byte[] encoded = text.getBytes(UTF_8);
        return add(encoded, 0, encoded.length);
    }

    Bytes add(byte[] source, int start, int end) {
        makeRoom(end - start);
        System.arraycopy(source, start, bytes, size, end - start);
        size += end - start;
        return this;
    }

    /** So many of its bytes, the lowest first. */
    Bytes addNumber(long number, int length) {
        makeRoom(length);
        for (int i = 0; i < length; i++) {
            bytes[size++] = (byte) (number >>> (Byte.SIZE * i));
        }
        return this;
    }

    void addUnhexed(byte[] digits, int start, int end) {
        makeRoom((end - start) / 2);
        for (int i = start; i < end; i += 2) {
            bytes[size++] = (byte) (HexFormat.fromHexDigit(digits[i]) << 4 | HexFormat.fromHexDigit(digits[i + 1]));
        }
    }

    Bytes addEscaped(byte[] source, int start, int end) {
        int plain = start;
        for (int i = start; i < end; i++) {
            byte escaped = ESCAPED[source[i] & 0xFF];
            if (escaped != 0) {
                add(source, plain, i).add('\\').add((char) escaped);
                plain = i + 1;
            }
        }
        return add(source, plain, end);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    private void makeRoom(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more + USUAL_SIZE, size + size / 2));
        }
    }
}
