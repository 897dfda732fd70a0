package dev.spoor.postgres;

import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes names and values from a database safe to stand in SQL. */
public final class Quote {
    private Quote() {}

    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String name(String schema, String name) {
        return name(schema) + "." + name(name);
    }

    public static String names(Collection<String> names) {
        return names.stream().map(Quote::name).collect(Collectors.joining(", "));
    }

    public static String textOrNull(@Nullable String value) {
        return value == null ? "NULL" : text(value);
    }

    /** Needs standard_conforming_strings, which {@link Connections} turns on. */
    public static String text(String value) {
        // A NUL would cut the message short, which reads as a broken connection. The server refuses its escape as data.
        return value.indexOf(0) >= 0 ? "E'\\000'" : "'" + value.replace("'", "''") + "'";
    }
}
