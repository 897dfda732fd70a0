package dev.spoor.source.mysql.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Reads the character sets that are forms of Unicode. The servers store lone surrogates in most, but UTF-8 has none. */
final class Unicode {
    private Unicode() {}

    /** The server has checked all else. */
    static void utf8(byte[] bytes, int from, int to, Output out) {
        int start = from;
        for (int i = from; i < to - 2; i++) {
            if (bytes[i] == (byte) 0xed && (bytes[i + 1] & 0xff) >= 0xa0) {
                out.add(bytes, start, i);
                out.replacement();
                start = i + 3;
            }
        }
        out.add(bytes, start, to);
    }

    /** For a label in the character set {@code binary}, which may be any bytes. */
    static void perhapsUtf8(byte[] bytes, int from, int to, Output out) {
        byte[] again = new String(bytes, from, to - from, UTF_8).getBytes(UTF_8);
        if (Arrays.equals(again, 0, again.length, bytes, from, to)) {
            out.add(bytes, from, to);
        } else {
            out.replacement();
        }
    }

    /** UCS-2 and UTF-32. */
    static Form fixed(int width) {
        return (bytes, from, to, out) -> {
            Input in = new Input(bytes, from);
            for (int left = to - from; left > 0; left -= width) {
                write((int) in.bigEndian(width), out);
            }
        };
    }

    static Form utf16(boolean littleEndian) {
        int high = littleEndian ? 1 : 0;
        return (bytes, from, to, out) -> {
            char[] units = new char[(to - from) / 2];
            for (int i = 0, at = from; i < units.length; i++, at += 2) {
                units[i] = (char) ((bytes[at + high] << 8) | (bytes[at + 1 - high] & 0xff));
            }
            new String(units).codePoints().forEach(point -> write(point, out));
        };
    }

    private static void write(int point, Output out) {
        if (!Character.isValidCodePoint(point)
                || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
            out.replacement();
        } else {
            out.codePoint(point);
        }
    }
}
