package dev.spoor.change;

import java.util.Iterator;
import java.util.List;

/**
 * The body of one exchange: the transactions that piled up while the batch before was delivered. A batch that holds a
 * commit ends on one. It may hold no changes at all, and then still carries the position.
 *
 * @param attempt counts the times that the subscription has connected
 * @param sequence counts the batches of one attempt, from 0
 */
public record Batch(Catalog catalog, List<Transaction> transactions, long attempt, long sequence)
        implements Iterable<Change> {

    public Batch {
        transactions = List.copyOf(transactions);
        if (transactions.isEmpty()) {
            throw new IllegalArgumentException("A batch keeps its transactions even where a step drops their changes");
        }
    }

    public Batch withTransactions(List<Transaction> others) {
        return new Batch(catalog, others, attempt, sequence);
    }

    public Transaction lastTransaction() {
        return transactions.get(transactions.size() - 1);
    }

    public int size() {
        int size = 0;
        for (Transaction transaction : transactions) {
            size += transaction.changes().size();
        }
        return size;
    }

    @Override
    public Iterator<Change> iterator() {
        return transactions.stream().flatMap(each -> each.changes().stream()).iterator();
    }

    /** Shows no values: Camel logs bodies, also before a filter has masked them. */
    @Override
    public String toString() {
        return "Batch[" + size() + " changes up to " + lastTransaction().position() + "]";
    }
}
