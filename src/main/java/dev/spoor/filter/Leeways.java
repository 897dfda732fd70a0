package dev.spoor.filter;

import dev.spoor.change.Column;
import dev.spoor.change.Leeway;
import dev.spoor.change.Table;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a table's {@link Leeway} through one filter, which may add to it and rename its columns. */
record Leeways(String name, Filter filter, boolean builtIn) {
    Leeway past(Table in, Table out, Leeway arriving) {
        String subject = "the filter " + name;
        if (!builtIn) {
            return filter.isSteady()
                    ? arriving
                    : arriving.and(Leeway.any("may treat a change otherwise than a copied row")
                            .since(subject));
        }
        if (!(filter instanceof TableFilter known)) {
            return arriving;
        }
        Set<String> altered = new HashSet<>(arriving.altered());
        in.columns().stream()
                .filter(column -> known.alters(in, column))
                .map(Column::name)
                .forEach(altered::add);
        return new Leeway(arriving.reasons(), renamed(arriving.varying(), in, out), renamed(altered, in, out))
                .and(known.leeway(in, arriving.varying()).since(subject));
    }

    /** A built-in filter that keeps the number of columns keeps their order, and only such a one renames them. */
    private static Set<String> renamed(Set<String> names, Table in, Table out) {
        return in.columns().size() != out.columns().size()
                ? names
                : names.stream()
                        .map(in::indexOf)
                        .filter(place -> place >= 0)
                        .map(place -> out.columns().get(place).name())
                        .collect(Collectors.toSet());
    }
}
