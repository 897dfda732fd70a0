package dev.spoor.mysql;

import dev.spoor.change.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column's type in its parts. Its text is the declaration that {@link ColumnType.Native} carries.
 *
 * @param name such as {@code int} or {@code varchar}
 * @param sizes the numbers in its parentheses
 * @param labels of an ENUM or a SET
 * @param charset null where it holds no text
 */
public record NativeType(
        String name,
        List<Integer> sizes,
        List<String> labels,
        boolean unsigned,
        boolean zerofill,
        @Nullable String charset,
        @Nullable String collation) {
    public static final String FAMILY = "mysql";

    private static final Pattern NAME = Pattern.compile("\\w+");
    private static final Pattern SIZE = Pattern.compile("\\G[(,] ?(\\d+)");
    private static final Pattern LABEL = Pattern.compile("\\G[(,](x?)'((?:[^'\\\\]++|''|\\\\.)*+)'", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\.", Pattern.DOTALL);
    private static final Pattern CHARSET = Pattern.compile(" CHARACTER SET (\\w+)");
    private static final Pattern COLLATION = Pattern.compile(" COLLATE (\\w+)");

    public NativeType {
        sizes = List.copyOf(sizes);
        labels = List.copyOf(labels);
    }

    /** Null unless the column is from MySQL or MariaDB, and no filter has given it another type. */
    public static @Nullable NativeType of(ColumnType type) {
        ColumnType.Native own = type.nativeType();
        return own != null && own.family().equals(FAMILY) ? parse(own.declaration()) : null;
    }

    /** Reads a type as the catalog's COLUMN_TYPE has it, or as {@link #toString} gives it. */
    public static NativeType parse(String declaration) {
        Matcher found = NAME.matcher(declaration);
        String name = found.lookingAt() ? found.group() : "";
        String rest = declaration.substring(name.length());
        List<Integer> sizes = SIZE.matcher(rest)
                .results()
                .map(size -> Integer.valueOf(size.group(1)))
                .toList();
        List<String> labels = new ArrayList<>();
        int end = 0;
        for (Matcher label = LABEL.matcher(rest); label.find(); end = label.end()) {
            // MySQL writes a label that is no text in hexadecimal, and drops digits. MariaDB writes a question mark.
            labels.add(label.group(1).isEmpty() ? unescaped(label.group(2)) : "?");
        }
        rest = rest.substring(end);
        return new NativeType(
                name.equals("geomcollection") ? "geometrycollection" : name,
                sizes,
                labels,
                rest.contains(" unsigned"),
                rest.contains(" zerofill"),
                first(CHARSET, rest),
                first(COLLATION, rest));
    }

    public NativeType in(@Nullable String otherCharset, @Nullable String otherCollation) {
        return new NativeType(name, sizes, labels, unsigned, zerofill, otherCharset, otherCollation);
    }

    /** The catalog shows a character beyond U+FFFF, and a byte that is no text, as a question mark. */
    public boolean labelsInDoubt() {
        return String.valueOf(charset).matches("utf8mb4|utf16(le)?|utf32|gb18030|binary")
                && labels.stream().anyMatch(label -> label.contains("?"));
    }

    /** The first or the second number in its parentheses, or 0. */
    public int size(int which) {
        return which < sizes.size() ? sizes.get(which) : 0;
    }

    public boolean isSpatial() {
        return name.matches("geometry(collection)?|(multi)?(point|linestring|polygon)");
    }

    @Override
    public String toString() {
        List<?> parts =
                labels.isEmpty() ? sizes : labels.stream().map(Quote::text).toList();
        return name
                + (parts.isEmpty()
                        ? ""
                        : parts.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")")))
                + (unsigned ? " unsigned" : "")
                + (zerofill ? " zerofill" : "")
                + (charset == null ? "" : " CHARACTER SET " + charset)
                + (collation == null ? "" : " COLLATE " + collation);
    }

    private static String unescaped(String label) {
        return ESCAPE.matcher(label).replaceAll(escape -> switch (escape.group()) {
            case "\\0" -> "\0";
            case "\\n" -> "\n";
            case "\\r" -> "\r";
            default -> Matcher.quoteReplacement(escape.group().substring(1));
        });
    }

    private static @Nullable String first(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(1) : null;
    }
}
