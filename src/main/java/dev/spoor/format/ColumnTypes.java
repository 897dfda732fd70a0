package dev.spoor.format;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TablePatterns;
import dev.spoor.change.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that a user declares for columns, as in {@code orders.price:numeric(12,2), created:timestamp}. */
public final class ColumnTypes {
    private static final Pattern COMMA = Pattern.compile("[,，](?![^(]*\\))");
    private static final Pattern ENTRY =
            Pattern.compile("(?:(.+)\\.)?([^.:]+?)\\s*[:：]\\s*(\\w[\\w ]*(?:\\([\\d, ]+\\))?[\\w ]*(?:\\[])?)");

    private record Entry(TablePatterns tables, String column, ColumnType type) {}

    private final List<Entry> entries = new ArrayList<>();

    public ColumnTypes(String list) {
        COMMA.splitAsStream(list)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .forEach(text -> entries.add(parse(text)));
    }

    /** The first that is declared for the column. */
    @Nullable
    ColumnType of(String schema, String table, String column) {
        return entries.stream()
                .filter(entry -> entry.column.equalsIgnoreCase(column) && entry.tables.matches(schema, table))
                .map(Entry::type)
                .findFirst()
                .orElse(null);
    }

    /** A type by its name in PostgreSQL, long or short. */
    static ColumnType named(String name) {
        String declaration = TypeNames.spelledOut(name);
        LogicalType logical = switch (baseOf(declaration)) {
            case "boolean" -> LogicalType.BOOLEAN;
            case "smallint" -> LogicalType.SMALLINT;
            case "integer" -> LogicalType.INTEGER;
            case "bigint" -> LogicalType.BIGINT;
            case "numeric" -> LogicalType.DECIMAL;
            case "real" -> LogicalType.REAL;
            case "double precision" -> LogicalType.DOUBLE;
            case "text", "character varying", "character" -> LogicalType.TEXT;
            case "bytea" -> LogicalType.BINARY;
            case "date" -> LogicalType.DATE;
            case "time without time zone" -> LogicalType.TIME;
            case "timestamp without time zone" -> LogicalType.TIMESTAMP;
            case "timestamp with time zone" -> LogicalType.TIMESTAMP_WITH_ZONE;
            case "uuid" -> LogicalType.UUID;
            case "json", "jsonb" -> LogicalType.JSON;
            default -> LogicalType.OTHER;
        };
        return ColumnType.builtIn(logical, declaration);
    }

    /** Without the numbers in parentheses. */
    static String baseOf(String declaration) {
        return declaration.replaceFirst("\\(.*\\)", "");
    }

    private static Entry parse(String text) {
        Matcher parts = ENTRY.matcher(text);
        if (!parts.matches()) {
            throw SpoorException.misconfigured("'" + text + "' in columnTypes is no column with its type."
                    + " Write it as in orders.price:numeric(12,2).");
        }
        return new Entry(
                new TablePatterns(parts.group(1) == null ? "*" : parts.group(1)),
                parts.group(2),
                named(parts.group(3).toLowerCase(Locale.ROOT)));
    }
}
