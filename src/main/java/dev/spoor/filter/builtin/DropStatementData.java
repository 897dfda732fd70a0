package dev.spoor.filter.builtin;

import dev.spoor.change.Table;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.Passage;
import dev.spoor.filter.TableFilter;
import java.util.Set;

/** {@code dropstatementdata}: drops what is a statement and no row change: truncates and schema changes. */
final class DropStatementData extends TableFilter {
    DropStatementData(FilterContext context) {
        // It has no options, so any that is given is refused.
        Options unused = new Options(context);
    }

    @Override
    protected Passage passageOf(Table table) {
        return SkippedTypes.of(table, Set.of(SkippedTypes.TRUNCATE, SkippedTypes.ALTER));
    }
}
