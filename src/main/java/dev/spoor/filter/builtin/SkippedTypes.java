package dev.spoor.filter.builtin;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.CascadeStep.When;
import dev.spoor.change.Change;
import dev.spoor.change.Handling;
import dev.spoor.change.Leeway;
import dev.spoor.change.RowChange;
import dev.spoor.change.RowChange.Expect;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.filter.Outlet;
import dev.spoor.filter.Passage;
import dev.spoor.filter.RowFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Drops a table's changes of some types. */
final class SkippedTypes extends Passage {
    static final String TRUNCATE = "TRUNCATE";
    static final String ALTER = "ALTER";

    private final Set<Operation> skipped = EnumSet.noneOf(Operation.class);
    private final boolean skipsTruncates;
    private final boolean skipsAlterations;

    private SkippedTypes(Table table, Set<String> types) {
        super(table);
        Arrays.stream(Operation.values())
                .filter(operation -> types.contains(operation.name()))
                .forEach(skipped::add);
        skipsTruncates = types.contains(TRUNCATE);
        skipsAlterations = types.contains(ALTER);
    }

    /** The types are the names of operations, {@link #TRUNCATE} and {@link #ALTER}. */
    static Passage of(Table table, Set<String> types) {
        if (types.isEmpty()) {
            return new Passage(table);
        }
        Handling handling = table.handling().treated("skip " + new TreeSet<>(types));
        if (types.contains(Operation.INSERT.name())) {
            handling = handling.treated(RowFilter.NO_INSERTS);
        }
        boolean keepsRows = types.contains(Operation.DELETE.name()) || types.contains(TRUNCATE);
        return new SkippedTypes(table.handled(keepsRows ? handling.keepingRows() : handling), types);
    }

    @Override
    protected void row(RowChange change, Outlet outlet) {
        if (!skipped.contains(change.operation())) {
            outlet.accept(new RowChange(
                    leaving(), change.operation(), change.before(), change.after(), expectationOf(change)));
        }
    }

    @Override
    protected void truncate(Change change, Outlet outlet) {
        if (!skipsTruncates) {
            outlet.accept(change);
        }
    }

    @Override
    protected CascadeStep cascade(CascadeStep step, Outlet outlet) {
        CascadeStep leaving = step.in(leaving());
        if (skipped.contains(step.effect() == CascadeStep.Effect.DELETE ? Operation.DELETE : Operation.UPDATE)) {
            return step.dropped("a filter skips such changes of the table");
        } else if (skipped.contains(Operation.UPDATE)) {
            return leaving.hindered(When.ALWAYS, "a filter skips updates, so rows may still refer to former parents");
        }
        return skipped.contains(Operation.INSERT)
                ? leaving.hindered(When.ONWARD, "a filter skips inserts of rows that others may refer to")
                : leaving;
    }

    @Override
    protected void alter(SchemaChange change, Outlet outlet) {
        if (!skipsAlterations) {
            outlet.accept(change);
        }
    }

    /** A skipped update may have changed a key. A copy's rows are skipped as inserts are, so a sink's own show as extra. */
    @Override
    protected Leeway leeway(Set<String> varying) {
        List<String> kinds = new ArrayList<>();
        skipped.forEach(operation -> kinds.add(operation.name().toLowerCase(Locale.ROOT) + "s"));
        if (skipsTruncates) {
            kinds.add("truncates");
        }
        String text = "drops " + String.join(" and ", kinds);
        return skipped.contains(Operation.UPDATE)
                ? Leeway.any(text)
                : Leeway.of(text, kinds.isEmpty() ? Set.of() : Set.of(Leeway.Kind.EXTRA));
    }

    /** A row that is missing because of this filter is no conflict, and an update must not bring it in. */
    private Expect expectationOf(RowChange change) {
        boolean skipsInserts = skipped.contains(Operation.INSERT);
        return switch (change.operation()) {
            case INSERT -> change.expect();
            case UPDATE -> skipsInserts ? Expect.IF_PRESENT : change.expect();
            case DELETE -> skipsInserts || skipped.contains(Operation.UPDATE) ? Expect.EITHER : change.expect();
        };
    }
}
