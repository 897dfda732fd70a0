package dev.spoor.filter.script;

import dev.spoor.filter.script.view.ActionType;
import dev.spoor.filter.script.view.ColumnSpec;
import dev.spoor.filter.script.view.ColumnVal;
import dev.spoor.filter.script.view.DBMSData;
import dev.spoor.filter.script.view.DBMSEvent;
import dev.spoor.filter.script.view.OneRowChange;
import dev.spoor.filter.script.view.ReplDBMSEvent;
import dev.spoor.filter.script.view.ReplOption;
import dev.spoor.filter.script.view.ReplicatorException;
import dev.spoor.filter.script.view.RowChangeData;
import dev.spoor.filter.script.view.StatementData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJavaClass;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/**
 * Stands for every package under {@code com.kingbase.flysync} and {@code com.continuent.tungsten}, and gives the view's
 * classes by their simple names.
 */
final class VendorNames extends ScriptableObject {
    private static final long serialVersionUID = 1;

    private static final List<Class<?>> CLASSES = List.of(
            ReplDBMSEvent.class,
            DBMSEvent.class,
            ReplOption.class,
            DBMSData.class,
            RowChangeData.class,
            StatementData.class,
            OneRowChange.class,
            ColumnSpec.class,
            ColumnVal.class,
            ActionType.class,
            ReplicatorException.class);

    private final transient Map<String, Scriptable> known = new HashMap<>();

    private VendorNames(Scriptable scope) {
        setParentScope(scope);
    }

    static void define(Context context, ScriptableObject scope) {
        VendorNames names = new VendorNames(scope);
        Scriptable com = (Scriptable) getProperty(scope, "com");
        Map.of("kingbase", "flysync", "continuent", "tungsten").forEach((vendor, product) -> {
            // A package ignores assignments.
            ScriptableObject descriptor = (ScriptableObject) context.newObject(scope);
            descriptor.put("value", descriptor, names);
            ((ScriptableObject) getProperty(com, vendor)).defineOwnProperty(context, product, descriptor);
        });
    }

    @Override
    public String getClassName() {
        return "JavaPackage";
    }

    @Override
    public Object getDefaultValue(Class<?> hint) {
        return "[JavaPackage]";
    }

    @Override
    public Object get(String name, Scriptable start) {
        return isClassName(name) ? known.computeIfAbsent(name, this::classNamed) : this;
    }

    private static boolean isClassName(String name) {
        return !name.isEmpty() && Character.isUpperCase(name.charAt(0));
    }

    private Scriptable classNamed(String name) {
        String simpleName = name.substring(name.lastIndexOf('$') + 1);
        return CLASSES.stream()
                .filter(type -> type.getSimpleName().equals(simpleName))
                .<Scriptable>map(ViewClass::new)
                .findFirst()
                .orElseGet(() -> new MissingClass(name));
    }

    /** The vendors nest some of these classes in others. */
    private final class ViewClass extends NativeJavaClass {
        private static final long serialVersionUID = 1;

        ViewClass(Class<?> type) {
            super(VendorNames.this.getParentScope(), type);
        }

        @Override
        public Object get(String name, Scriptable start) {
            return isClassName(name) && !has(name, start) ? VendorNames.this.get(name, start) : super.get(name, start);
        }
    }

    /** Scripts test for kinds of data that Spoor never has, and that test must be false and no error. */
    private static final class MissingClass extends BaseFunction {
        private static final long serialVersionUID = 1;

        private final String name;

        MissingClass(String name) {
            this.name = name;
        }

        @Override
        public boolean hasInstance(Scriptable value) {
            return false;
        }

        @Override
        public Scriptable construct(Context context, Scriptable scope, Object[] arguments) {
            throw ScriptRuntime.typeError(
                    "Spoor has no class " + name + ". See docs/scripts.md for those that it has.");
        }
    }
}
