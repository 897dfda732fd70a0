package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The columns in a generated column's expression, which is SQL as PostgreSQL prints it. */
public final class Generated {
    /** Group 1 is a column. The other branches pass over what only looks like one: texts, types, fields, functions. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*'"
            + "|(?:::|\\.|COLLATE |EXTRACT\\()(?:\"[^\"]*\"|\\w)+(?:\\(\\d+\\))?(?: varying| precision| with(?:out)? time zone)?"
            + "|((?:\"[^\"]*\")++|[a-z_][a-z0-9_]*+)(?![(.]| =>)"
            + "|(?:\"[^\"]*\")++|\\w+");

    /** The words that PostgreSQL prints in quotes when they are names. */
    private static final Set<String> KEYWORDS = Set.of("""
            all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both
            case cast char character check coalesce collate collation column concurrently constraint create cross
            current_catalog current_date current_role current_schema current_time current_timestamp current_user dec
            decimal default deferrable desc distinct do else end except exists extract false fetch float for foreign
            freeze from full grant greatest group grouping having ilike in initially inner inout int integer intersect
            interval into is isnull join lateral leading least left like limit localtime localtimestamp national natural
            nchar none normalize not notnull null nullif numeric offset on only or order out outer overlaps overlay
            placing position precision primary real references returning right row select session_user setof similar
            smallint some substring symmetric table tablesample then time timestamp to trailing treat trim true union
            unique user using values varchar variadic verbose when where window with""".split("\\s+", -1));

    private Generated() {}

    /** A generated column needs the columns that it is made of as they are; or, where the log has it, would show them. */
    public static void requireIndependent(Options options, Table table, List<Column> kept, Column altered, String how) {
        for (Column column : kept) {
            if (isMadeFrom(column, altered)) {
                throw options.wrong(
                        "The column " + column.name() + " of " + table + " is generated from " + altered.name()
                                + ", which is " + how + ". Drop " + column.name() + " first, with dropcolumn.");
            }
        }
    }

    public static boolean isMadeFrom(Column column, Column other) {
        String expression = column.generatedAs();
        return column.madeFrom().contains(other.name())
                || (expression != null
                        && TOKEN.matcher(expression).results().anyMatch(token -> names(token, other.name())));
    }

    /** The column under its new name, and made from the others under theirs. */
    public static Column renamed(Column column, Map<String, String> newNames) {
        String expression = column.generatedAs();
        if (expression != null) {
            expression = TOKEN.matcher(expression)
                    .replaceAll(token -> Matcher.quoteReplacement(newNames.entrySet().stream()
                            .filter(name -> names(token, name.getKey()))
                            .findFirst()
                            .map(name -> printed(name.getValue()))
                            .orElse(token.group())));
        }
        return new Column(
                newNames.getOrDefault(column.name(), column.name()),
                column.type(),
                column.nullable(),
                expression,
                column.mark(),
                column.madeFrom().stream()
                        .map(name -> newNames.getOrDefault(name, name))
                        .toList());
    }

    private static boolean names(MatchResult token, String column) {
        return quoted(column).equals(token.group(1)) || printed(column).equals(token.group(1));
    }

    /** The sink compares the expression with the target's letter for letter, so it must not be quoted more than there. */
    private static String printed(String name) {
        return name.matches("[a-z_][a-z0-9_]*") && !KEYWORDS.contains(name) ? name : quoted(name);
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
