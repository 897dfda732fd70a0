package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.Passage;
import dev.spoor.filter.TableFilter;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code replicatecolumns}: passes the columns of {@code do}, less those of {@code ignore}. */
final class ReplicateColumns extends TableFilter {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicateColumns.class);

    private final Options options;
    private final List<Selector> wanted;
    private final List<Selector> ignored;

    ReplicateColumns(FilterContext context) {
        options = new Options(context, "do", "ignore", Options.SHARED_RULES);
        wanted = Selector.columnsIn(options.text("do").orElse(""), options);
        ignored = Selector.columnsIn(options.text("ignore").orElse(""), options);
        if (wanted.isEmpty() && ignored.isEmpty()) {
            throw options.missing("do", "orders.id,orders.total");
        }
    }

    @Override
    protected void check(List<Table> tables) {
        Selector.requireMatches(
                options, Stream.concat(wanted.stream(), ignored.stream()).toList(), tables);
    }

    @Override
    protected Passage passageOf(Table table) {
        Predicate<Column> allowed = column -> wanted.isEmpty() || Selector.any(wanted, table, column);
        if (table.columns().stream().noneMatch(allowed)) {
            LOG.info("The filter {} leaves {} out, since do names none of its columns", options.filter(), table);
            return Passage.CLOSED;
        }
        return Projection.of(options, table, allowed.and(column -> !Selector.any(ignored, table, column)));
    }
}
