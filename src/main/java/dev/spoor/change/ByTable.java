package dev.spoor.change;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/** Something that is made once for each table, and looked up for each change. */
public final class ByTable<T> {
    private final Function<Table, T> make;
    private final IdentityHashMap<Table, T> byInstance = new IdentityHashMap<>();
    private final Map<Table, T> byShape = new HashMap<>();

    public ByTable(Function<Table, T> make) {
        this.make = make;
    }

    public T get(Table table) {
        T value = byInstance.get(table);
        if (value == null) {
            value = byShape.computeIfAbsent(table, make);
            if (byInstance.size() > 4 * byShape.size()) {
                // A step that makes a new Table for each batch must not fill the heap.
                byInstance.clear();
            }
            byInstance.put(table, value);
        }
        return value;
    }

    public void clear() {
        byInstance.clear();
        byShape.clear();
    }
}
