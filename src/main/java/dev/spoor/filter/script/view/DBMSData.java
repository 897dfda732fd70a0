package dev.spoor.filter.script.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of an event. */
public abstract sealed class DBMSData permits RowChangeData, StatementData {
    private final Options options = new Options();

    public @Nullable String getOption(String name) {
        return options.get(name);
    }

    public List<ReplOption> getOptions() {
        return options.list;
    }

    public void addOption(String name, String value) {
        options.add(name, value);
    }

    public void setOption(String name, String value) {
        options.set(name, value);
    }

    public @Nullable String removeOption(String name) {
        return options.remove(name);
    }
}
