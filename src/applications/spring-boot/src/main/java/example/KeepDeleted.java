package example;

import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.Transaction;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import org.springframework.stereotype.Component;

/** A bean as a filter: the rows that the source deletes from one table stay in the target. */
@Component
class KeepDeleted implements Filter {
    private String table;

    @Override
    public void prepare(FilterContext context) {
        table = context.options().get("table");
    }

    @Override
    public Transaction filter(Transaction transaction) {
        return transaction.withChanges(transaction.changes().stream()
                .filter(change -> !isDelete(change))
                .toList());
    }

    private boolean isDelete(Change change) {
        return change instanceof RowChange row
                && row.operation() == RowChange.Operation.DELETE
                && row.table().name().equals(table);
    }
}
