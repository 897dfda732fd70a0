package dev.spoor.filter.script;

import dev.spoor.filter.script.view.Misuse;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;

/** A function that a script hands to a method, to be asked yes or no. */
final class Verdicts {
    private final String method;
    private final BaseFunction function;
    private final Context context;
    private final Scriptable scope;

    Verdicts(String method, Object[] arguments, Context context, Scriptable scope) {
        if (arguments.length != 1 || !(arguments[0] instanceof BaseFunction given)) {
            throw new Misuse(method + " takes one function.");
        }
        this.method = method;
        this.function = given;
        this.context = context;
        this.scope = scope;
    }

    boolean on(Object... arguments) {
        Object verdict = function.call(context, scope, scope, arguments);
        if (verdict instanceof Boolean plain) {
            return plain;
        }
        if (Undefined.isUndefined(verdict)) {
            throw new Misuse("The function given to " + method + " returned nothing. Return true or false.");
        }
        // Any object counts as true in JavaScript, a column's Boolean.FALSE too.
        return (verdict instanceof QuickObject own && own.unwrap() instanceof Boolean value)
                ? value
                : ScriptRuntime.toBoolean(verdict);
    }
}
