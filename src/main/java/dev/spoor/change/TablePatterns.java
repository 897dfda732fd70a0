package dev.spoor.change;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A comma list of {@code table} or {@code schema.table}, with {@code *} and {@code ?}. A bare table is looked for in
 * every schema. Letter case is ignored, except in double quotes, where every character stands for itself.
 */
public final class TablePatterns {
    private static final String OUTSIDE_QUOTES = "(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)";
    private static final Pattern COMMA = Pattern.compile("[,，]" + OUTSIDE_QUOTES);
    private static final Pattern DOT = Pattern.compile("\\." + OUTSIDE_QUOTES);

    private final List<Entry> entries;

    private record Entry(String text, boolean bare, Pattern schema, Pattern table) {
        boolean matches(String schemaName, String tableName) {
            return table.matcher(tableName).matches()
                    && schema.matcher(schemaName).matches();
        }
    }

    public TablePatterns(String list) {
        entries = Arrays.stream(COMMA.split(list, -1))
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(TablePatterns::parse)
                .toList();
        if (entries.isEmpty()) {
            throw SpoorException.misconfigured("The list of tables is empty. Name tables, or write * for all.");
        }
    }

    public boolean matches(String schema, String table) {
        return entries.stream().anyMatch(entry -> entry.matches(schema, table));
    }

    /** Whether it may match any table of the schema. */
    public boolean reaches(String schema) {
        return entries.stream().anyMatch(entry -> entry.schema.matcher(schema).matches());
    }

    /** The same list, in which a bare table is looked for only in this schema. */
    public TablePatterns withDefault(String schema) {
        String prefix = '"' + schema.replace("\"", "\"\"") + "\".";
        return new TablePatterns(String.join(
                ",",
                entries.stream()
                        .map(entry -> entry.bare ? prefix + entry.text : entry.text)
                        .toList()));
    }

    /** Each entry as a list of its own, to find those that match nothing. */
    public List<TablePatterns> each() {
        return entries.stream().map(entry -> new TablePatterns(entry.text())).toList();
    }

    private static Entry parse(String text) {
        String[] parts = DOT.split(text, -1);
        boolean balanced = text.chars().filter(c -> c == '"').count() % 2 == 0;
        if (!balanced || parts.length > 2 || Arrays.stream(parts).anyMatch(String::isBlank)) {
            throw SpoorException.misconfigured("'" + text + "' is no table pattern. Write table or schema.table,"
                    + " with double quotes around a name that holds a dot, a comma or a quote.");
        }
        return new Entry(
                text, parts.length == 1, name(parts.length == 2 ? parts[0] : "*"), name(parts[parts.length - 1]));
    }

    private static Pattern name(String part) {
        String name = part.strip();
        if (name.startsWith("\"") && name.endsWith("\"")) {
            return Pattern.compile(name.substring(1, name.length() - 1).replace("\"\"", "\""), Pattern.LITERAL);
        }
        StringBuilder regex = new StringBuilder();
        name.replaceAll("\\*+", "*")
                .codePoints()
                .forEach(c -> regex.append(c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c))));
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    @Override
    public String toString() {
        return String.join(",", entries.stream().map(Entry::text).toList());
    }
}
