package dev.spoor.filter;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Finds the filters of one kind, such as scripts. Loaders are Java services. */
public interface FilterLoader {
    /**
     * A new filter that is not prepared yet, or nothing if this loader has none of that name.
     *
     * @param name as the route has it; compare it with {@link FilterNames#same}
     */
    Optional<Filter> load(String name, FilterContext context) throws Exception;

    /** The names that it has, to suggest one for a name that no loader has. */
    default Collection<String> names(FilterContext context) throws Exception {
        return List.of();
    }

    /** Whether its filters come with Spoor. Such a loader is asked last, so that a user's filter is never passed over. */
    default boolean isBuiltIn() {
        return false;
    }
}
