package dev.spoor.filter.builtin;

import dev.spoor.change.Table;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.Passage;
import dev.spoor.filter.TableFilter;
import java.util.Locale;

/** {@code casetransform}: puts the names of schemas, tables and columns in upper or in lower case. */
final class CaseTransform extends TableFilter {
    private static final String UPPER = "to_upper_case";

    private final Options options;
    private final boolean upper;

    CaseTransform(FilterContext context) {
        options = new Options(context, UPPER);
        upper = options.flag(UPPER, true);
    }

    /** A table of the default schema still goes to the target's default one, however that is spelt. */
    @Override
    protected Passage passageOf(Table table) {
        Table recased = new Table(
                table.id(),
                recased(table.schema()),
                recased(table.name()),
                table.inDefaultSchema(),
                ColumnNames.changed(options, table, column -> recased(column.name()))
                        .columns(),
                table.key(),
                table.constraints(),
                table.handling(),
                table.source());
        return new Passage(recased.equals(table) ? table : recased);
    }

    private String recased(String name) {
        return upper ? name.toUpperCase(Locale.ROOT) : name.toLowerCase(Locale.ROOT);
    }
}
