package dev.spoor.trial;

import dev.spoor.change.SpoorException;
import dev.spoor.exit.ExitContext;
import dev.spoor.exit.Procedures;
import java.sql.Connection;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The context of an exit in a trial, which has no database to lend. */
final class TrialContext implements ExitContext {
    private final ExitContext context;
    private final Consumer<String> skipped;
    private @Nullable String wanted;

    /** The consumer is told why some of the exit's code was given up. */
    TrialContext(ExitContext context, Consumer<String> skipped) {
        this.context = context;
        this.skipped = skipped;
    }

    /** The code's result, or the other one if it asks for the database, whatever it makes of the refusal. */
    <T> T attempt(Callable<T> code, String occasion, T otherwise) throws Exception {
        wanted = null;
        try {
            T result = code.call();
            if (wanted == null) {
                return result;
            }
        } catch (Exception failure) {
            if (wanted == null) {
                throw failure;
            }
        }
        skipped.accept(wanted + ", which a trial does not have. It is left out " + occasion + ".");
        return otherwise;
    }

    @Override
    public Connection connection() {
        throw lacks("needs the shared connection");
    }

    @Override
    public Procedures procedures() {
        throw lacks("is in the target's database");
    }

    @Override
    public String subscription() {
        return context.subscription();
    }

    @Override
    public String parameter() {
        return context.parameter();
    }

    @Override
    public void log(String message) {
        context.log(message);
    }

    @Override
    public Map<Object, Object> shared() {
        return context.shared();
    }

    private SpoorException lacks(String what) {
        wanted = what;
        return SpoorException.misconfigured("A trial has no database.");
    }
}
