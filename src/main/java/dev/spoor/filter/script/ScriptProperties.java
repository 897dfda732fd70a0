package dev.spoor.filter.script;

import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterNames;
import dev.spoor.filter.script.view.Misuse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A script's globals {@code filterProperties} and {@code properties}. */
public final class ScriptProperties {
    private final Function<String, Optional<String>> values;
    private final Set<String> keys;

    ScriptProperties(Function<String, Optional<String>> values, Set<String> keys) {
        this.values = values;
        this.keys = keys;
    }

    /** These cannot be listed, since Camel looks some up only when it is asked. */
    static ScriptProperties ofApplication(FilterContext context) {
        return new ScriptProperties(
                key -> key.equals("replicator.home.dir")
                        ? Optional.of(context.home().toString())
                        : context.property(key),
                Set.of());
    }

    public @Nullable String get(String key) {
        return getString(key);
    }

    public @Nullable String getString(String key) {
        return values.apply(key).orElse(null);
    }

    public @Nullable String getString(String key, @Nullable String fallback, boolean required) {
        String value = values.apply(key).orElse(fallback);
        if (value == null && required) {
            throw new Misuse("The option " + key + " is not set.");
        }
        return value;
    }

    /** False where it is not set. */
    public boolean getBoolean(String key) {
        return Boolean.parseBoolean(values.apply(key).orElse("").strip());
    }

    public int getInt(String key) {
        return Math.toIntExact(getLong(key));
    }

    public long getLong(String key) {
        try {
            return Long.parseLong(values.apply(key).orElse("").strip());
        } catch (NumberFormatException e) {
            throw new Misuse("The option " + key + " has to be a whole number.");
        }
    }

    /** The entries of a comma list. */
    public List<String> getStringList(String key) {
        return FilterNames.split(values.apply(key).orElse(""));
    }

    public Set<String> keyNames() {
        return new TreeSet<>(keys);
    }
}
