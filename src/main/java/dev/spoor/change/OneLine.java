package dev.spoor.change;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps text from a database or an exit on its line, and from steering a terminal. */
public final class OneLine {
    /** Control characters, line and paragraph separators, and what turns the direction of writing. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private OneLine() {}

    /** The text with such characters as JSON escapes them. */
    public static String of(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(escaped(found.group())));
    }

    private static String escaped(String character) {
        return switch (character) {
            case "\n" -> "\\n";
            case "\r" -> "\\r";
            case "\t" -> "\\t";
            default -> "\\u%04x".formatted((int) character.charAt(0));
        };
    }
}
