import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.Transaction;
import dev.spoor.change.Values;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import java.util.Map;

/** Drops the inserts that have NULL in one column. */
public class DropEmpty implements Filter {
    private String column = "";

    @Override
    public void prepare(FilterContext context) {
        column = context.options().getOrDefault("column", "name");
    }

    @Override
    public Transaction filter(Transaction transaction) {
        return transaction.withChanges(
                transaction.changes().stream().filter(this::isWanted).toList());
    }

    private boolean isWanted(Change change) {
        if (change instanceof RowChange row && row.operation() == RowChange.Operation.INSERT) {
            Map<String, Object> values = Values.asMap(row.table(), row.row());
            return !values.containsKey(column) || values.get(column) != null;
        }
        return true;
    }
}
