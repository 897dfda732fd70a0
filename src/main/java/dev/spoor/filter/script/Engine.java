package dev.spoor.filter.script;

import dev.spoor.text.TextFile;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.WrapFactory;
import org.mozilla.javascript.Wrapper;
import org.mozilla.javascript.lc.type.TypeInfo;

/** Rhino, with one script compiled in a scope of its own. It takes one call at a time, from any thread. */
final class Engine implements AutoCloseable {
    /** Few, since a loop that waits and catches the interrupt runs only a hundred between two interrupts. */
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 500;

    private final TimeLimit limit;
    private final Context context;
    private final ScriptableObject scope;
    private final QuickMethods quick;
    private @Nullable Thread caller;

    Engine(TimeLimit limit, ClassLoader classLoader) {
        this.limit = limit;
        context = new Context(new ContextFactory()) {
            @Override
            protected void observeInstructionCount(int count) {
                limit.check();
            }
        };
        context.setLanguageVersion(Context.VERSION_ES6);
        context.setApplicationClassLoader(classLoader);
        context.setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
        try (Context entered = enter()) {
            scope = entered.initStandardObjects();
            VendorNames.define(entered, scope);
            quick = new QuickMethods(entered, scope);
        }
        context.setWrapFactory(new WrapFactory() {
            @Override
            public Scriptable wrapAsJavaObject(Context cx, Scriptable where, Object object, TypeInfo type) {
                return quick.wrap(object);
            }
        });
    }

    /** Runs the script's top-level code. The globals are set after it too, as KFS sets them only then. */
    void load(TextFile file, Map<String, Object> globals) {
        run(() -> {
            globals.forEach(this::define);
            context.evaluateString(scope, file.text(), file.name(), 1, null);
            globals.forEach(this::define);
            return null;
        });
    }

    boolean has(String function) {
        return scope.get(function, scope) instanceof Function;
    }

    void callIfPresent(String function) {
        if (has(function)) {
            call(function);
        }
    }

    @Nullable
    Object call(String name, Object... arguments) {
        Object result = run(() -> {
            Object[] wrapped = new Object[arguments.length];
            for (int i = 0; i < wrapped.length; i++) {
                wrapped[i] = quick.wrap(arguments[i]);
            }
            return ((Function) scope.get(name, scope)).call(context, scope, scope, wrapped);
        });
        return result instanceof Wrapper wrapper ? wrapper.unwrap() : result;
    }

    static boolean isUndefined(Object result) {
        return Undefined.isUndefined(result);
    }

    @Override
    public void close() {
        limit.close();
    }

    private @Nullable Object run(Supplier<@Nullable Object> work) {
        limit.start();
        try (Context entered = enter()) {
            if (!Thread.currentThread().equals(caller)) {
                caller = Thread.currentThread();
                define("thread", caller);
            }
            return work.get();
        } catch (RuntimeException failure) {
            // A call that was waiting fails on the interrupt.
            limit.check(failure);
            throw failure;
        } finally {
            limit.end();
        }
    }

    private Context enter() {
        return context.getFactory().enterContext(context);
    }

    private void define(String name, Object value) {
        scope.put(name, scope, quick.wrap(value));
    }
}
