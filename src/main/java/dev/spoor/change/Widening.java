package dev.spoor.change;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells whether one type holds every value of another. */
public final class Widening {
    /** The most digits of each, from the narrowest on. */
    private static final List<Map.Entry<String, Integer>> INTEGERS =
            List.of(Map.entry("smallint", 5), Map.entry("integer", 10), Map.entry("bigint", 19));

    private static final Pattern MODIFIERS = Pattern.compile("\\([-\\d, ]+\\)");
    private static final Pattern LABEL = Pattern.compile("'((?:[^']|'')*+)'");

    private Widening() {}

    public static boolean holds(ColumnType wide, ColumnType narrow) {
        if (List.of("text", "character varying").contains(wide.structure())) {
            return true;
        }
        if (wide.structure().equals(narrow.structure())) {
            return labelsOf(wide).containsAll(labelsOf(narrow));
        }
        int rank = rankOf(narrow);
        if (rank >= 0) {
            return rankOf(wide) > rank
                    || (wide.logical() == LogicalType.DECIMAL
                            && wholeDigits(wide) >= INTEGERS.get(rank).getValue());
        }
        if (!bare(wide).equals(bare(narrow)) || bare(wide).matches("(character|bit)(\\[])?|\\(.*")) {
            return false;
        }
        return wide.modifier(0).isEmpty()
                || (wholeDigits(wide) >= wholeDigits(narrow)
                        && wide.modifier(1).orElse(0) >= narrow.modifier(1).orElse(0));
    }

    /** The labels of the enum that this defines, in order; none for any other type. */
    public static List<String> labelsOf(ColumnType.Definition type) {
        String start = "CREATE TYPE " + type.name() + " AS ENUM ";
        return type.statement().startsWith(start)
                ? LABEL.matcher(type.statement().substring(start.length()))
                        .results()
                        .map(label -> label.group(1).replace("''", "'"))
                        .toList()
                : List.of();
    }

    private static List<String> labelsOf(ColumnType type) {
        return type.definitions().stream()
                .flatMap(each -> labelsOf(each).stream())
                .toList();
    }

    private static int rankOf(ColumnType type) {
        return INTEGERS.stream().map(Map.Entry::getKey).toList().indexOf(type.structure());
    }

    /** For a type with only a length or a precision, that. */
    private static long wholeDigits(ColumnType type) {
        return (long) type.modifier(0).orElse(Integer.MAX_VALUE)
                - type.modifier(1).orElse(0);
    }

    private static String bare(ColumnType type) {
        return MODIFIERS.matcher(type.structure()).replaceAll("");
    }
}
