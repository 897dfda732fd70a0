package dev.spoor.filter.script;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJavaObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Symbol;
import org.mozilla.javascript.WrapFactory;
import org.mozilla.javascript.lc.type.TypeInfo;

/**
 * A Java object in a script. The methods that scripts call for every row are looked up in a table; all else goes to
 * Rhino's own wrapper, which works by reflection and is made only then.
 */
final class QuickObject extends NativeJavaObject {
    private static final long serialVersionUID = 1;
    private static final WrapFactory REFLECTION = new WrapFactory();

    private final transient Map<String, QuickMethod> methods;
    private transient @Nullable Scriptable reflected;

    QuickObject(Scriptable scope, Object object, Map<String, QuickMethod> methods) {
        parent = scope;
        javaObject = object;
        this.methods = methods;
    }

    Scriptable reflected() {
        if (reflected == null) {
            reflected = REFLECTION.wrapAsJavaObject(Context.getCurrentContext(), parent, javaObject, TypeInfo.NONE);
        }
        return reflected;
    }

    @Override
    public Object get(String name, Scriptable start) {
        QuickMethod method = methods.get(name);
        return method != null ? method : reflected().get(name, start);
    }

    @Override
    public Object get(int index, Scriptable start) {
        return reflected().get(index, start);
    }

    @Override
    public boolean has(String name, Scriptable start) {
        return reflected().has(name, start);
    }

    @Override
    public boolean has(int index, Scriptable start) {
        return reflected().has(index, start);
    }

    @Override
    public void put(String name, Scriptable start, Object value) {
        reflected().put(name, start, value);
    }

    @Override
    public void put(int index, Scriptable start, Object value) {
        reflected().put(index, start, value);
    }

    @Override
    public void put(Symbol symbol, Scriptable start, Object value) {
        ((NativeJavaObject) reflected()).put(symbol, start, value);
    }

    @Override
    public Object[] getIds() {
        return reflected().getIds();
    }

    @Override
    public Object getDefaultValue(@Nullable Class<?> hint) {
        return javaObject instanceof Number number && hint != ScriptRuntime.StringClass
                ? Double.valueOf(number.doubleValue())
                : super.getDefaultValue(hint);
    }
}
