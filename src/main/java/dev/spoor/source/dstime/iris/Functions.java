package dev.spoor.source.dstime.iris;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.spoor.change.Finding;
import dev.spoor.change.SpoorException;
import dev.spoor.postgres.Quote;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ObjectScript functions that reach what SQL does not: the markers, the locks, and Spoor's own global. */
final class Functions {
    private static final String SCHEMA = "spoor_cdc.";
    private static final String VERSION = "1";
    private static final String SEPARATOR = "\u0001";
    private static final Pattern DEFINITION = Pattern.compile("CREATE FUNCTION ([\\w.]+)");

    private final Session session;

    Functions(Session session) {
        this.session = session;
    }

    /** The statements that create them. */
    static String script() {
        try (InputStream file = requireNonNull(Functions.class.getResourceAsStream("functions.sql"))) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> names() {
        return DEFINITION
                .matcher(script())
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** Why the user cannot call them, if so. */
    @Nullable
    Finding check(String place, String user) throws SQLException {
        try {
            if (call("functionsVersion").equals(VERSION)) {
                return null;
            }
            String drop = names().stream()
                    .map(name -> "DROP FUNCTION " + name + ";\n")
                    .collect(joining());
            return new Finding(
                    place,
                    "The functions in the schema spoor_cdc are of another version of Spoor.",
                    "Replace them.",
                    drop + script() + grant(user));
        } catch (SQLException failure) {
            return switch (Session.codeOf(failure)) {
                case Session.NO_SUCH_FUNCTION ->
                    new Finding(
                            place,
                            "The namespace lacks Spoor's functions, which take markers and lock rows.",
                            "Create them; or, where Spoor may only read, set markers=keep.",
                            script() + grant(user));
                case Session.MISSING_RIGHT ->
                    new Finding(
                            place, "The user " + user + " may not call Spoor's functions.", "Grant that.", grant(user));
                default -> throw failure;
            };
        }
    }

    /** A collection goes as one list. The empty string goes as NULL, which is ObjectScript's empty string. */
    String call(String function, Object... arguments) throws SQLException {
        String marks = String.join(", ", Collections.nCopies(arguments.length, "?"));
        @Nullable
        Object[] values = Arrays.stream(arguments).map(Functions::bound).toArray();
        return session.texts("SELECT " + SCHEMA + function + "(" + marks + ")", values)
                .get(0);
    }

    boolean holds(String function, Object... arguments) throws SQLException {
        return call(function, arguments).equals("1");
    }

    /** For a function that ends each element with the separator. */
    List<String> list(String function, Object... arguments) throws SQLException {
        List<String> parts = List.of(call(function, arguments).split(SEPARATOR, -1));
        return parts.subList(0, parts.size() - 1);
    }

    private static String grant(String user) {
        return "GRANT EXECUTE ON " + String.join(", ", names()) + " TO " + Quote.name(user) + ";";
    }

    private static @Nullable Object bound(Object argument) {
        Object value = argument instanceof Collection<?> elements
                ? elements.stream().map(Functions::element).collect(joining(SEPARATOR))
                : argument;
        return value.equals("") ? null : value;
    }

    private static String element(Object id) {
        if (id.toString().contains(SEPARATOR)) {
            throw unfitId();
        }
        return id.toString();
    }

    static SpoorException unfitId() {
        return SpoorException.stopped(
                "A row's id holds the character $CHAR(1), which Spoor's functions cannot pass. Set markers=keep.");
    }
}
