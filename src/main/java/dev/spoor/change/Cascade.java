package dev.spoor.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a foreign key did to the rows that referred to some values, where the log does not name those rows. A sink finds
 * them among its own. There may be none.
 *
 * @param steps the first is the foreign key's own; the others are those that it may set off, in any order
 * @param before the values, one for each column of the first step
 * @param after the same values once they are updated, absent where they stay; null unless that step is an update
 * @param forced whether to do what can be done, where otherwise an obstacle would stop the subscription
 */
public record Cascade(
        List<CascadeStep> steps, Row before, @Nullable Row after, boolean forced) implements Change {
    public Cascade {
        steps = List.copyOf(steps);
    }

    /** Whether other rows can refer to a row's values, and these are gone or, with {@code after}, updated. */
    public static boolean isSetOffBy(Row before, @Nullable Row after) {
        int[] all = IntStream.range(0, before.size()).toArray();
        return IntStream.of(all).noneMatch(before::isNull)
                && (after == null || !before.matches(after.filledFrom(before), all));
    }

    /** The new values, absent where they are the old ones. */
    public static Row changesOf(Row before, Row after) {
        boolean[] changed = new boolean[before.size()];
        for (int column = 0; column < changed.length; column++) {
            changed[column] = !before.matches(after, new int[] {column});
        }
        return after.only(changed);
    }

    /** The transaction with each of its cascades replaced, or dropped for null; itself if it has none. */
    public static Transaction replacedIn(Transaction transaction, Function<Cascade, @Nullable Cascade> how) {
        if (transaction.changes().stream().noneMatch(Cascade.class::isInstance)) {
            return transaction;
        }
        return transaction.withChanges(transaction.changes().stream()
                .map(change -> change instanceof Cascade cascade ? how.apply(cascade) : change)
                .filter(Objects::nonNull)
                .toList());
    }

    /** The first of the tables that it may change. */
    @Override
    public Table table() {
        return tables().get(0);
    }

    public List<Table> tables() {
        return steps.stream().map(CascadeStep::table).filter(Objects::nonNull).toList();
    }

    /** With each step that still has a table replaced. Null if none is left with one. */
    public @Nullable Cascade map(UnaryOperator<CascadeStep> how) {
        List<CascadeStep> mapped = steps.stream()
                .map(step -> step.table() == null ? step : how.apply(step))
                .toList();
        Cascade result = new Cascade(withoutDeadEnds(mapped), before, after, forced);
        return result.tables().isEmpty() ? null : result;
    }

    @Override
    public @Nullable Change within(Predicate<String> tableIds) {
        return map(step -> tableIds.test(step.carried().id()) ? step : step.dropped("the sink has no copy of it yet"));
    }

    /** For whatever needs each row, and has none of its own to look through. */
    public SpoorException refusedBy(String who) {
        return SpoorException.stopped("A foreign key's cascade may have changed rows of " + namesOfTables()
                + ", which the source's log does not name, and " + who + " needs each row. Have the application change"
                + " those rows itself, and take the cascade off the foreign key. To go on without the changes that"
                + " cascades make, put the step cdc-filter:cascades?mode=drop before it.");
    }

    public String namesOfTables() {
        return tables().stream().map(Table::toString).distinct().collect(Collectors.joining(", "));
    }

    /** Cuts the ways that lead to no table, so that an obstacle on them stops nothing. */
    private static List<CascadeStep> withoutDeadEnds(List<CascadeStep> steps) {
        boolean[] useful = new boolean[steps.size()];
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int i = 0; i < useful.length; i++) {
                CascadeStep step = steps.get(i);
                if (!useful[i] && (step.table() != null || step.next().stream().anyMatch(to -> useful[to.step()]))) {
                    useful[i] = true;
                    grew = true;
                }
            }
        }
        List<CascadeStep> kept = new ArrayList<>();
        for (CascadeStep step : steps) {
            kept.add(step.leadingTo(
                    step.next().stream().filter(to -> useful[to.step()]).toList()));
        }
        return kept;
    }
}
