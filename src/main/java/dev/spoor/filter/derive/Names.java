package dev.spoor.filter.derive;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.List;

/** Rules that come from IIDR have their columns in upper case. */
final class Names {
    private Names() {}

    /** The column of just that name, or else the only one that differs from it in letter case; or -1. */
    static int find(Table table, String name) {
        List<String> names = table.columns().stream().map(Column::name).toList();
        List<String> alike = names.stream().filter(name::equalsIgnoreCase).toList();
        return names.indexOf(alike.size() == 1 ? alike.get(0) : name);
    }
}
