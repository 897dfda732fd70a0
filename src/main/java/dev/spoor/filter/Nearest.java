package dev.spoor.filter;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a misspelt name may have meant. */
public final class Nearest {
    private Nearest() {}

    /** A sentence to append to an error, with a space before it; empty where there are no names. */
    public static String hint(String wrong, Collection<String> names) {
        return names.stream()
                .min(Comparator.<String>comparingInt(name -> distance(wrong, name))
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }

    /** The same, but empty unless a slip of the fingers would explain it. For names that are not all there are. */
    public static String hintIfClose(String wrong, Collection<String> names) {
        return hint(
                wrong,
                names.stream()
                        .filter(name -> !name.equals(wrong) && distance(wrong, name) <= 2)
                        .toList());
    }

    private static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }
}
