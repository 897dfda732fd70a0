package dev.spoor.source.dstime.iris.simulator;

import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** A statement with its parameters. As inside IRIS, NULL is the empty string, and the empty string is $CHAR(0). */
final class SqlText {
    static final String NULL = "";
    static final String EMPTY = "\0";

    private static final Pattern WORD =
            Pattern.compile("(?s)\\{.*}|'(?:[^']|'')*+'|\"(?:[^\"]|\"\")*+\"|-?\\d*\\.?\\d+|[%$]?[\\p{L}\\w]+|>=|\\S");

    private final Tokens tokens;
    private final Iterator<String> parameters;

    SqlText(String text, List<String> parameters) {
        tokens = new Tokens(WORD, text);
        this.parameters = parameters.iterator();
    }

    Tokens tokens() {
        return tokens;
    }

    /** A name, with its schema if it has one. */
    String name() {
        String word = tokens.take();
        String name = word.startsWith("\"") ? Tokens.unquote(word) : word;
        return tokens.accept(".") ? name + "." + name() : name;
    }

    String value() {
        if (tokens.accept("?")) {
            return parameters.next();
        } else if (tokens.accept("NULL")) {
            return NULL;
        } else if (tokens.accept("''")) {
            return EMPTY;
        } else if (tokens.peek().startsWith("'")) {
            return Tokens.unquote(tokens.take());
        } else if (tokens.peek().matches("[-.\\d]+")) {
            // The canonical form has no zero before the point, and none at the end.
            return tokens.take().replaceFirst("^(-?)0\\.", "$1.").replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1");
        }
        throw tokens.unexpected();
    }

    /** A type, such as {@code NUMERIC(12,2)}. */
    String type() {
        String name = tokens.take();
        return tokens.peek().equals("(")
                ? name + "(" + String.join(",", tokens.parenthesized(tokens::take)) + ")"
                : name;
    }
}
