package dev.spoor.filter.script;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.spoor.change.SpoorException;
import dev.spoor.change.SpoorException.Kind;
import dev.spoor.filter.script.view.Misuse;
import dev.spoor.filter.script.view.ReplicatorException;
import dev.spoor.text.TextFile;
import java.util.Arrays;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mozilla.javascript.JavaScriptException;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.WrappedException;

/** Says where a script failed and why. The failure is not passed on as a cause, since it may quote a row. */
final class ScriptErrors {
    private static final Pattern WORD =
            Pattern.compile("(?:java|dev\\.spoor|org\\.mozilla)\\.[\\w.$]+|[\\p{L}\\p{N}_]+");

    /** Those of Rhino's messages that are not in its bundle, and Spoor's own. */
    private static final String MORE_WORDS = "TypeError ReferenceError RangeError SyntaxError URIError InternalError"
            + " boolean number string object function undefined null int long double float char byte"
            + " Spoor has no class See docs scripts md for those that it has to be called on its";

    private final TextFile file;

    ScriptErrors(TextFile file) {
        this.file = file;
    }

    /** For a call in which the script saw no row. */
    SpoorException withoutRows(Kind kind, Throwable failure) {
        return explain(kind, failure, UnaryOperator.identity());
    }

    SpoorException withRows(Throwable failure) {
        return explain(Kind.STOPPED, failure, this::withoutValues);
    }

    static boolean isMissingElement(Throwable failure) {
        Throwable cause = unwrapped(failure);
        return cause instanceof IndexOutOfBoundsException || cause instanceof NoSuchElementException;
    }

    private SpoorException explain(Kind kind, Throwable failure, UnaryOperator<String> censor) {
        Throwable cause = unwrapped(failure);
        if (cause instanceof SpoorException explained) {
            return explained;
        }
        String why;
        if (cause instanceof Misuse || cause instanceof TimeLimit.Exceeded || cause instanceof ReplicatorException) {
            why = String.valueOf(cause.getMessage());
        } else if (cause instanceof StackOverflowError) {
            why = "A function calls itself without end.";
        } else if (cause instanceof JavaScriptException thrown) {
            why = thrown.details();
        } else if (cause instanceof RhinoException engine) {
            why = censor.apply(engine.details());
        } else {
            String message = cause.getMessage();
            why = cause.getClass().getName() + (message == null ? "" : ": " + censor.apply(message));
        }
        return new SpoorException(kind, file.name() + line(failure) + ": " + why, null);
    }

    private static Throwable unwrapped(Throwable failure) {
        return failure instanceof WrappedException wrapped ? wrapped.getWrappedException() : failure;
    }

    private String line(Throwable failure) {
        if (failure instanceof RhinoException known && known.lineNumber() > 0) {
            return ":" + known.lineNumber();
        }
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(each -> Arrays.stream(each.getStackTrace()))
                .filter(frame -> file.name().equals(frame.getFileName()) && frame.getLineNumber() > 0)
                .map(frame -> ":" + frame.getLineNumber())
                .findFirst()
                .orElse("");
    }

    /**
     * Rhino and Java quote the values that they choke on, and a script may have cut or joined those. So only words stay
     * that come from the script or from Rhino's own messages.
     */
    private String withoutValues(String message) {
        ResourceBundle rhino = ResourceBundle.getBundle(
                "org.mozilla.javascript.resources.Messages",
                Locale.getDefault(),
                RhinoException.class.getClassLoader());
        String wording = rhino.keySet().stream().map(rhino::getString).collect(joining(" "));
        Set<String> harmless = WORD.matcher(wording.replaceAll("\\d", " ") + " " + MORE_WORDS + " " + file.text())
                .results()
                .map(MatchResult::group)
                .collect(toSet());
        return WORD.matcher(message)
                .replaceAll(
                        word -> harmless.contains(word.group()) || word.group().contains(".")
                                ? Matcher.quoteReplacement(word.group())
                                : "…")
                .replaceAll("…[^\\p{L}\\p{N}\"]*…", "…");
    }
}
