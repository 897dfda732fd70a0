package dev.spoor.change;

import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a sink's table may differ on purpose from what a copy would make of it now.
 *
 * @param varying the columns whose values depend on the change or the time, and so cannot be compared
 * @param altered the columns whose values a filter replaces, and which may hide a secret
 */
public record Leeway(List<Reason> reasons, Set<String> varying, Set<String> altered) {
    public static final Leeway NONE = new Leeway(List.of(), Set.of(), Set.of());

    /** How a row can be off. */
    public enum Kind {
        /** Only the source has it. */
        MISSING,
        /** Only the target has it. */
        EXTRA,
        /** Both have its key, with other values. */
        DIFFERING
    }

    /**
     * One cause of differences.
     *
     * @param text a sentence, without its full stop
     * @param spares those of the kinds that a repair leaves alone, unless it is forced
     */
    public record Reason(String text, Set<Kind> explains, Set<Kind> spares) {}

    /** To put a missing row in destroys nothing, so only the other kinds are spared. */
    public static Leeway of(String text, Collection<Kind> kinds) {
        Set<Kind> spared = kinds.stream().filter(kind -> kind != Kind.MISSING).collect(Collectors.toSet());
        return kinds.isEmpty() ? NONE : of(new Reason(text, Set.copyOf(kinds), spared));
    }

    public static Leeway of(Reason reason) {
        return new Leeway(List.of(reason), Set.of(), Set.of());
    }

    public static Leeway any(String text) {
        return of(text, EnumSet.allOf(Kind.class));
    }

    public static Leeway varyingIn(Collection<String> columns) {
        return new Leeway(List.of(), Set.copyOf(columns), Set.of());
    }

    public Leeway and(Leeway other) {
        return new Leeway(
                Stream.concat(reasons.stream(), other.reasons.stream()).toList(),
                union(varying, other.varying),
                union(altered, other.altered));
    }

    /** Puts a subject before each reason's text. */
    public Leeway since(String subject) {
        return new Leeway(
                reasons.stream()
                        .map(reason -> new Reason(subject + " " + reason.text, reason.explains, reason.spares))
                        .toList(),
                varying,
                altered);
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
