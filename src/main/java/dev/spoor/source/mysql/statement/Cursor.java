package dev.spoor.source.mysql.statement;

import java.util.ArrayList;
import java.util.List;

/** Walks over tokens. Beyond their end it sees semicolons. */
final class Cursor {
    private final List<Token> tokens;
    private final String database;
    private int at;

    /** The database is that of names which have none. */
    Cursor(List<Token> tokens, String database) {
        this.tokens = tokens;
        this.database = database;
    }

    /** Another that stands at the same place. */
    Cursor copy() {
        return new Cursor(tokens.subList(at, tokens.size()), database);
    }

    boolean hasMore() {
        return at < tokens.size();
    }

    /** A negative number looks back. */
    Token peek(int ahead) {
        return at + ahead >= 0 && at + ahead < tokens.size() ? tokens.get(at + ahead) : Token.END;
    }

    Token next() {
        Token token = peek(0);
        at = Math.min(at + 1, tokens.size());
        return token;
    }

    boolean isAt(String... choices) {
        return peek(0).is(choices);
    }

    /** Passes over the next token if it is one of these. */
    boolean take(String... choices) {
        boolean found = hasMore() && isAt(choices);
        at += found ? 1 : 0;
        return found;
    }

    void takeAll(String... choices) {
        while (hasMore() && isAt(choices)) {
            at++;
        }
    }

    /** Passes over one token, or over parentheses and all that is in them. */
    void skip() {
        int depth = 0;
        do {
            Token token = next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        } while (depth > 0 && hasMore());
    }

    /** Passes over all before the first of these outside parentheses, or before the statement's end, and gives it. */
    Cursor until(String... choices) {
        int start = at;
        while (!isAt(choices) && !isAt(";")) {
            skip();
        }
        return new Cursor(tokens.subList(start, at), database);
    }

    /** Passes over parentheses, and gives what is in them. */
    Cursor inside() {
        next();
        Cursor content = until(")");
        next();
        return content;
    }

    /** The rest of the statement, cut at its commas. */
    List<Cursor> list() {
        List<Cursor> items = new ArrayList<>();
        do {
            items.add(until(","));
        } while (take(","));
        return items;
    }

    /** Whether any token from here on is one of these, at any depth. */
    boolean has(String... choices) {
        return tokens.subList(at, tokens.size()).stream().anyMatch(token -> token.is(choices));
    }

    /** Reads {@code name}, {@code .name} or {@code database.name}. */
    Name name() {
        take(".");
        String first = next().text();
        if (isAt(".") && peek(1).isName()) {
            next();
            return new Name(first, next().text());
        }
        return new Name(database, first);
    }
}
