package dev.spoor.source.mysql.statement;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts a statement into tokens. Like the server it works on bytes, since a literal need not be text in any character set. */
final class Tokenizer {
    /** Shared, so that a statement with a million values takes little memory. */
    private static final List<Token> SYMBOLS = IntStream.range(0, 128)
            .mapToObj(c -> new Token(Token.Kind.SYMBOL, Character.toString(c)))
            .toList();

    private final byte[] text;
    private final Spelling spelling;
    private final List<Token> tokens = new ArrayList<>();
    private final boolean keepsValues;
    private int at;
    private boolean inExecutedComment;

    private Tokenizer(byte[] text, Spelling spelling, boolean keepsValues) {
        this.text = text;
        this.spelling = spelling;
        this.keepsValues = keepsValues;
    }

    static List<Token> tokensOf(byte[] text, Spelling spelling) {
        return tokensOf(new Tokenizer(text, spelling, false));
    }

    /** Numbers keep their digits, and strings without a backslash their text. */
    static List<Token> tokensWithValuesOf(byte[] text, Spelling spelling) {
        return tokensOf(new Tokenizer(text, spelling, true));
    }

    private static List<Token> tokensOf(Tokenizer tokenizer) {
        while (tokenizer.at < tokenizer.text.length) {
            tokenizer.step();
        }
        return tokenizer.tokens;
    }

    private void step() {
        int c = peek(0);
        if (c <= ' ') {
            at++;
        } else if (c == '#' || (startsWith("--") && peek(2) <= ' ')) {
            skipPast("\n");
        } else if (startsWith("/*")) {
            comment();
        } else if (inExecutedComment && startsWith("*/")) {
            inExecutedComment = false;
            at += 2;
        } else if (c == '`' || (c == '"' && spelling.has(Spelling.ANSI_QUOTES))) {
            quotedName(c);
        } else if (c == '[' && spelling.mariaDb() && spelling.has(Spelling.MSSQL)) {
            quotedName(']');
        } else if (c == '\'' || c == '"') {
            string(c);
        } else if (isInWord(c)) {
            word();
        } else {
            tokens.add(SYMBOLS.get(c));
            at++;
        }
    }

    /** The server logs a comment for a later version without its mark, so one that has the mark was executed. */
    private void comment() {
        at += 2;
        if (startsWith("!") || (spelling.mariaDb() && startsWith("M!"))) {
            skipPast("!");
            int digits = 0;
            while (digits < 6 && isDigit(peek(digits))) {
                digits++;
            }
            at += digits < 5 ? 0 : digits;
            inExecutedComment = true;
        } else {
            skipPast("*/");
        }
    }

    private void quotedName(int quote) {
        ByteArrayOutputStream name = new ByteArrayOutputStream();
        for (at++; at < text.length && (peek(0) != quote || peek(1) == quote); ) {
            at += peek(0) == quote ? 1 : 0;
            int width = width();
            name.write(text, at, width);
            at += width;
        }
        at++;
        tokens.add(new Token(Token.Kind.QUOTED_NAME, decoded(name.toByteArray())));
    }

    private void string(int quote) {
        int start = at + 1;
        boolean escapes = !spelling.has(Spelling.NO_BACKSLASH_ESCAPES);
        for (at++; at < text.length && (peek(0) != quote || peek(1) == quote); ) {
            at += peek(0) == quote || (escapes && peek(0) == '\\') ? 2 : width();
        }
        String mark = Character.toString(quote);
        String value = keepsValues ? decoded(Arrays.copyOfRange(text, start, Math.min(at, text.length))) : "";
        at++;
        tokens.add(
                keepsValues && !value.contains("\\")
                        ? new Token(Token.Kind.STRING, value.replace(mark + mark, mark))
                        : Token.LITERAL);
    }

    private void word() {
        int start = at;
        boolean number = start == 0
                || text[start - 1] != '.'
                || tokens.size() < 2
                || !tokens.get(tokens.size() - 2).isName();
        while (at < text.length && isInWord(peek(0))) {
            number &= isDigit(peek(0));
            at += width();
        }
        tokens.add(
                number && !keepsValues
                        ? Token.LITERAL
                        : new Token(
                                number ? Token.Kind.LITERAL : Token.Kind.WORD,
                                decoded(Arrays.copyOfRange(text, start, at))));
    }

    private String decoded(byte[] name) {
        for (byte each : name) {
            if (each < 0) {
                return spelling.decoder().apply(name);
            }
        }
        return new String(name, US_ASCII);
    }

    private void skipPast(String end) {
        while (at < text.length && !startsWith(end)) {
            at++;
        }
        at += end.length();
    }

    private boolean startsWith(String symbols) {
        for (int i = 0; i < symbols.length(); i++) {
            if (peek(i) != symbols.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private int width() {
        return spelling.isPair(peek(0), peek(1)) ? 2 : 1;
    }

    private int peek(int ahead) {
        return at + ahead < text.length ? Byte.toUnsignedInt(text[at + ahead]) : 0;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isInWord(int c) {
        return c >= 0x80 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }
}
