package dev.spoor.filter.script.view;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes that a script may keep on an event. They last as long as its call, and no sink reads them. */
final class Options {
    final List<ReplOption> list = new ArrayList<>();

    @Nullable
    String get(String name) {
        for (ReplOption option : list) {
            if (option.getOptionName().equals(name)) {
                return option.getOptionValue();
            }
        }
        return null;
    }

    void add(String name, String value) {
        list.add(new ReplOption(name, value));
    }

    void set(String name, String value) {
        remove(name);
        add(name, value);
    }

    @Nullable
    String remove(String name) {
        String former = get(name);
        list.removeIf(option -> option.getOptionName().equals(name));
        return former;
    }
}
