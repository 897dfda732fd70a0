package dev.spoor.source.mysql.statement;

/** A part of a statement. A literal keeps its value only where that is asked for. */
record Token(Kind kind, String text) {
    static final Token LITERAL = new Token(Kind.LITERAL, "");
    static final Token END = new Token(Kind.SYMBOL, ";");

    enum Kind {
        /** A keyword, or a name without quotes. */
        WORD,
        QUOTED_NAME,
        /** A number, or a string without its value. */
        LITERAL,
        STRING,
        SYMBOL
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** As it may stand in a statement, and with no meaning but its own. */
    String spelled() {
        return switch (kind) {
            case STRING -> "'" + text.replace("'", "''") + "'";
            case QUOTED_NAME -> "`" + text.replace("`", "``") + "`";
            case WORD, LITERAL, SYMBOL -> text;
        };
    }

    /** Whether it is one of these keywords or symbols. */
    boolean is(String... choices) {
        if (kind == Kind.WORD || kind == Kind.SYMBOL) {
            for (String choice : choices) {
                if (text.equalsIgnoreCase(choice)) {
                    return true;
                }
            }
        }
        return false;
    }
}
