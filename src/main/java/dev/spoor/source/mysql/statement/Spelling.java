package dev.spoor.source.mysql.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Function;

/**
 * How a session's text is to be read.
 *
 * @param sqlMode the bits of sql_mode, as the log has them
 * @param charset as the server names it
 * @param decoder turns a name that is not all ASCII into text
 */
public record Spelling(boolean mariaDb, long sqlMode, String charset, Function<byte[], String> decoder) {
    public static final long ANSI_QUOTES = 1 << 2;
    public static final long MSSQL = 1 << 10;
    public static final long NO_BACKSLASH_ESCAPES = 1 << 20;

    public static Spelling inUtf8(boolean mariaDb, long sqlMode) {
        return new Spelling(mariaDb, sqlMode, "utf8mb4", bytes -> new String(bytes, UTF_8));
    }

    boolean has(long mode) {
        return (sqlMode & mode) != 0;
    }

    /** Whether two bytes are one character whose second byte may look like a backslash or a backtick. */
    boolean isPair(int first, int second) {
        return first > 0x80
                && second >= 0x40
                && second != 0x7F
                && second != 0xFF
                && switch (charset) {
                    case "gbk", "gb18030" -> first < 0xFF;
                    case "big5" -> first >= 0xA1 && first <= 0xF9;
                    case "sjis", "cp932" -> first <= 0x9F || (first >= 0xE0 && first <= 0xFC);
                    default -> false;
                };
    }
}
