package dev.spoor.filter.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spoor.change.Table;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.Passage;
import dev.spoor.filter.TableFilter;
import java.util.ArrayList;
import java.util.List;

/** {@code dropcolumn}: drops the columns that a JSON file lists. */
final class DropColumn extends TableFilter {
    private final Options options;
    private final List<Selector> dropped = new ArrayList<>();

    DropColumn(FilterContext context) {
        options = new Options(context, RuleFile.OPTION, Options.SHARED_RULES);
        RuleFile file = RuleFile.of(options, "dropcolumn.json");
        for (JsonNode rule : file.array(file.json(), "[{\"schema\": ..., \"table\": ..., \"columns\": [...]}]")) {
            file.requireOnly(rule, "schema", "table", "columns");
            Selector table = Selector.exactly(file.text(rule, "schema"), file.text(rule, "table"));
            for (JsonNode column : file.array(rule.path("columns"), "\"columns\": [\"NAME\", ...]")) {
                dropped.add(table.column(file.text(column)));
            }
        }
        file.requireAny(dropped);
    }

    @Override
    protected void check(List<Table> tables) {
        Selector.requireMatches(options, dropped, tables);
    }

    @Override
    protected Passage passageOf(Table table) {
        return Projection.of(options, table, column -> !Selector.any(dropped, table, column));
    }
}
