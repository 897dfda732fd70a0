package dev.spoor.filter.script;

import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** A Java method that is called without reflection where its arguments are the usual ones. */
final class QuickMethod extends BaseFunction {
    private static final long serialVersionUID = 1;

    /** The result of a body that leaves the call to reflection. */
    static final Object UNUSUAL = new Object();

    private final String name;
    private final transient Body body;

    interface Body {
        @Nullable
        Object call(Object target, Object[] arguments);
    }

    QuickMethod(Scriptable scope, String name, Body body) {
        super(scope, ScriptableObject.getFunctionPrototype(scope));
        this.name = name;
        this.body = body;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A marker.
    public @Nullable Object call(Context context, Scriptable scope, Scriptable self, Object[] arguments) {
        if (!(self instanceof QuickObject object)) {
            throw ScriptRuntime.typeError(name + " has to be called on its object.");
        }
        Object result;
        try {
            result = body.call(object.unwrap(), arguments);
        } catch (RuntimeException failure) {
            throw failure instanceof RhinoException ? failure : Context.throwAsScriptRuntimeEx(failure);
        }
        return result != UNUSUAL
                ? result
                : ((Callable) object.reflected().get(name, object)).call(context, scope, object, arguments);
    }

    @Override
    public String getFunctionName() {
        return name;
    }
}
