package dev.spoor.sink.jdbc.mysql;

import dev.spoor.mysql.NativeType;
import java.util.List;
import java.util.Objects;

/** How much the types hold. */
final class Room {
    private static final List<String> INTEGERS = List.of("tinyint", "smallint", "mediumint", "int", "bigint");
    private static final List<Integer> DIGITS = List.of(3, 5, 8, 10, 20);
    private static final int WIDEST_CHARACTER = 4;

    private Room() {}

    /** The most bytes of a TEXT or a BLOB; 0 for any other type. */
    static long bytesOf(NativeType type) {
        return switch (type.name()) {
            case "tinytext", "tinyblob" -> 255;
            case "text", "blob" -> 65_535;
            case "mediumtext", "mediumblob" -> 16_777_215;
            case "longtext", "longblob" -> 4_294_967_295L;
            default -> 0;
        };
    }

    /** In characters; 0 if it is no string. */
    static int lengthOf(NativeType type) {
        if (bytesOf(type) > 0) {
            return Integer.MAX_VALUE;
        }
        return type.name().matches("(var)?(char|binary)") ? type.size(0) : 0;
    }

    /** Whether the wide type holds every value of the narrow one, and ALTER leaves each as Spoor would write it. */
    static boolean holds(NativeType wide, NativeType narrow) {
        int rank = INTEGERS.indexOf(narrow.name());
        boolean signFits = narrow.unsigned() || !wide.unsigned();
        if (rank >= 0 && !wide.name().equals("decimal")) {
            return signFits
                    && INTEGERS.indexOf(wide.name()) >= (wide.unsigned() == narrow.unsigned() ? rank : rank + 1);
        }
        if (rank >= 0 || narrow.name().equals("decimal")) {
            return wide.name().equals("decimal")
                    && signFits
                    && wide.size(1) >= narrow.size(1)
                    && wide.size(0) - wide.size(1) >= (rank >= 0 ? DIGITS.get(rank) : narrow.size(0) - narrow.size(1));
        }
        boolean charactersFit = Objects.equals(wide.charset(), narrow.charset())
                || (narrow.charset() != null && "utf8mb4".equals(wide.charset()));
        if (lengthOf(narrow) > 0 && (bytesOf(wide) > 0 || wide.name().startsWith("var"))) {
            return charactersFit
                    && (bytesOf(wide) > 0
                            ? bytesOf(wide) >= bytesNeeded(narrow, wide)
                            : wide.size(0) >= lengthOf(narrow));
        }
        if (!wide.name().equals(narrow.name()) || !charactersFit || !signFits) {
            return false;
        }
        return switch (wide.name()) {
            case "char", "time", "datetime", "timestamp" -> wide.size(0) >= narrow.size(0);
            case "enum", "set" ->
                wide.labels().stream()
                        .filter(narrow.labels()::contains)
                        .toList()
                        .equals(narrow.labels());
            default -> wide.name().equals("year") || wide.sizes().equals(narrow.sizes());
        };
    }

    private static long bytesNeeded(NativeType narrow, NativeType wide) {
        boolean mayGrow = narrow.charset() != null
                && (bytesOf(narrow) == 0 || !narrow.charset().equals(wide.charset()));
        return (bytesOf(narrow) == 0 ? narrow.size(0) : bytesOf(narrow)) * (mayGrow ? WIDEST_CHARACTER : 1);
    }
}
