package dev.spoor.filter.script.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A text to look for in values. In UTF-8, bytes match just where characters do, so no value has to be decoded. */
public final class TextMatch {
    private enum Place {
        STARTS,
        CONTAINS,
        ENDS,
        EQUALS
    }

    private final Place place;
    private final byte[] wanted;

    public TextMatch(String where, String text) {
        this.place = switch (where) {
            case "starts" -> Place.STARTS;
            case "contains" -> Place.CONTAINS;
            case "ends" -> Place.ENDS;
            case "equals" -> Place.EQUALS;
            default -> throw new Misuse("A text is looked for by starts, contains, ends or equals.");
        };
        this.wanted = text.getBytes(UTF_8);
    }

    boolean isIn(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        return isIn(bytes, 0, bytes.length);
    }

    /** A negative length, of a NULL or an absent value, matches nothing. */
    boolean isIn(byte[] bytes, int offset, int length) {
        int spare = length - wanted.length;
        if (spare < 0 || (place == Place.EQUALS && spare > 0)) {
            return false;
        }
        int last = place == Place.STARTS ? offset : offset + spare;
        for (int at = place == Place.ENDS ? last : offset; at <= last; at++) {
            if (Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length)) {
                return true;
            }
        }
        return false;
    }
}
