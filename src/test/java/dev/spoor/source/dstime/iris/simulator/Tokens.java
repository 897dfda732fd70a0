package dev.spoor.source.dstime.iris.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words of a statement or a routine, read from left to right. What is not expected is a syntax error. */
final class Tokens {
    private final List<String> words;
    private int next;

    Tokens(Pattern word, String text) {
        words = word.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Empty at the end. */
    String peek() {
        return next < words.size() ? words.get(next) : "";
    }

    String take() {
        if (next == words.size()) {
            throw unexpected();
        }
        return words.get(next++);
    }

    /** Takes these words, which blanks separate, if all of them come next. */
    boolean accept(String phrase) {
        if (!phrase.regionMatches(true, 0, peek(), 0, peek().length())) {
            return false;
        }
        int at = next;
        for (String word : phrase.split(" ", -1)) {
            if (at == words.size() || !words.get(at++).equalsIgnoreCase(word)) {
                return false;
            }
        }
        next = at;
        return true;
    }

    void expect(String phrase) {
        if (!accept(phrase)) {
            throw unexpected();
        }
    }

    void expectEnd() {
        if (next < words.size()) {
            throw unexpected();
        }
    }

    <T> List<T> commaList(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        do {
            elements.add(element.get());
        } while (accept(","));
        return elements;
    }

    <T> List<T> parenthesized(Supplier<T> element) {
        expect("(");
        List<T> elements = peek().equals(")") ? List.of() : commaList(element);
        expect(")");
        return elements;
    }

    SqlError unexpected() {
        return new SqlError(SqlError.SYNTAX, "Invalid statement at '" + peek() + "' in " + String.join(" ", words));
    }

    /** A literal or a delimited name without its quotes. */
    static String unquote(String word) {
        String quote = word.substring(0, 1);
        return word.substring(1, word.length() - 1).replace(quote + quote, quote);
    }
}
