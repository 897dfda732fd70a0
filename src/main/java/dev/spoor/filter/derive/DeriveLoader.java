package dev.spoor.filter.derive;

import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterLoader;
import dev.spoor.filter.builtin.BuiltInFilters;
import dev.spoor.filter.builtin.Options;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds {@code derive}. */
public final class DeriveLoader implements FilterLoader {
    private static final String NAME = "derive";

    private final Function<Options, Formula> expressions;

    /** Without Camel. */
    public DeriveLoader() {
        this(options -> {
            throw options.wrong("An expression needs Camel. Get this chain from FilterEndpoint.setup().");
        });
    }

    /** Takes what makes a formula of a Camel expression. */
    public DeriveLoader(Function<Options, Formula> expressions) {
        this.expressions = expressions;
    }

    @Override
    public Optional<Filter> load(String name, FilterContext context) {
        return BuiltInFilters.wantedBy(context).equals(NAME)
                ? Optional.of(new Derive(context, expressions))
                : Optional.empty();
    }

    @Override
    public Collection<String> names(FilterContext context) {
        return List.of(NAME);
    }

    @Override
    public boolean isBuiltIn() {
        return true;
    }
}
