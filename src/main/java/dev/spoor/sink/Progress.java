package dev.spoor.sink;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.Culprit;
import dev.spoor.change.Position;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a sink still needs of some transactions, and its bookmark after them. */
final class Progress {
    private final List<Culprit> skips;
    private final Forms forms;
    private final Mending mending;
    private final List<Transaction> needed = new ArrayList<>();
    private @Nullable Position position;
    private Map<String, TableMark> tables;
    private boolean tablesAreOwn;

    Progress(
            Bookmark bookmark,
            @Nullable Position position,
            Forms forms,
            Mending mending,
            List<Transaction> transactions) {
        this.mending = mending;
        this.forms = forms;
        this.position = position;
        this.tables = bookmark.tables();
        this.skips = bookmark.skips();
        transactions.forEach(this::add);
    }

    List<Transaction> needed() {
        return needed;
    }

    @Nullable
    Position position() {
        return position;
    }

    Bookmark bookmark() {
        return new Bookmark(position == null ? null : position.stored(), tables, "", skips);
    }

    private void add(Transaction transaction) {
        boolean copy = transaction.kind() == Transaction.Kind.COPY;
        boolean covered = position != null && position.covers(transaction.position());
        if (copy
                && !transaction.changes().isEmpty()
                && mending.wantsCopyOf(transaction.changes().get(0).table().id())) {
            needed.add(transaction);
        } else if (copy || !covered) {
            need(transaction, !copy);
        }
        // A sink that holds nothing has nothing to skip, and starts wherever the source does.
        if (transaction.last() && (!covered || tables.values().stream().noneMatch(TableMark::current))) {
            position = position == null ? transaction.position() : position.then(transaction.position());
        }
        if (!transaction.marks().isEmpty()) {
            transaction.marks().forEach((id, mark) -> mark(id, mark, copy));
        }
    }

    /** A sink needs the log of the tables that it holds, and the copies of those that it does not. */
    private void need(Transaction transaction, boolean held) {
        Transaction part = needsAll(transaction, held)
                ? transaction
                : transaction.withChanges(transaction.changes().stream()
                        .map(change -> change.within(id -> holds(id) == held))
                        .filter(Objects::nonNull)
                        .toList());
        // A sink may have had earlier fragments, and must then learn where the transaction ends.
        if (!part.changes().isEmpty() || (part.last() && part.fragment() > 0)) {
            needed.add(part);
        }
    }

    private boolean needsAll(Transaction transaction, boolean held) {
        String checked = null;
        for (Change change : transaction.changes()) {
            String id = change.table().id();
            if (change instanceof Cascade || (!id.equals(checked) && holds(id) != held)) {
                return false;
            }
            checked = id;
        }
        return true;
    }

    private void mark(String tableId, TableMark mark, boolean copied) {
        if (holds(tableId) == copied) {
            return;
        }
        if (!tablesAreOwn) {
            tables = new HashMap<>(tables);
            tablesAreOwn = true;
        }
        TableMark earlier = tables.get(tableId);
        tables.put(
                tableId,
                mark.withForm(copied || earlier == null || mark.isReshaped() ? forms.of(tableId) : earlier.form())
                        .withOptional(
                                earlier == null || !mark.optional().isEmpty() ? mark.optional() : earlier.optional()));
    }

    private boolean holds(String tableId) {
        TableMark mark = tables.get(tableId);
        return mark != null && mark.current();
    }
}
