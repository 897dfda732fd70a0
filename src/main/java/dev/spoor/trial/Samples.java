package dev.spoor.trial;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.text.TextFile;
import dev.spoor.trial.Sample.Operation;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A file of sample changes. Each line is a transaction, but for lines in a row that have the same {@code transaction},
 * and for those from a {@code refreshBegin} to its {@code refreshEnd}, which are a copy.
 */
final class Samples {
    private final TextFile file;
    private final List<Sample> samples = new ArrayList<>();
    private final Map<List<String>, SampleTable> tables = new LinkedHashMap<>();
    private final List<Transaction> transactions = new ArrayList<>();

    private record Line(String file, int number) implements Position {
        @Override
        public boolean covers(Position other) {
            return other instanceof Line line && number >= line.number;
        }

        @Override
        public String stored() {
            return toString();
        }

        @Override
        public String toString() {
            return file + ":" + number;
        }
    }

    Samples(TextFile file) {
        this.file = file;
        List<String> lines = file.text().lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).isBlank()) {
                samples.add(new Sample(file, i + 1, lines.get(i)));
            }
        }
        if (samples.isEmpty()) {
            throw SpoorException.misconfigured(file.name() + " has no sample. Give one change a line, as JSON.");
        }
        samples.stream()
                .collect(groupingBy(Samples::tableOf, LinkedHashMap::new, toList()))
                .forEach((name, its) -> tables.put(name, new SampleTable(its)));
        int end;
        for (int start = 0; start < samples.size(); start = end) {
            end = samples.get(start).operation == Operation.REFRESH_BEGIN ? endOfCopy(start) : endOfTransaction(start);
            transactions.add(transactionOf(samples.subList(start, end)));
        }
    }

    List<Table> tables() {
        return tables.values().stream().map(each -> each.table).toList();
    }

    List<Transaction> transactions() {
        return transactions;
    }

    private int endOfCopy(int start) {
        Sample begin = samples.get(start);
        for (int i = start + 1; i < samples.size() && tableOf(samples.get(i)).equals(tableOf(begin)); i++) {
            if (samples.get(i).operation == Operation.REFRESH_END) {
                return i + 1;
            }
            if (samples.get(i).operation != Operation.INSERT) {
                break;
            }
        }
        throw begin.wrong("After a refreshBegin, give only inserts into its table, and then a refreshEnd.");
    }

    private int endOfTransaction(int start) {
        Sample first = samples.get(start);
        if (first.operation == Operation.REFRESH_END) {
            throw first.wrong("This refreshEnd has no refreshBegin. Add one before the copy's inserts.");
        }
        int end = start + 1;
        while (end < samples.size()
                && !first.transaction.isMissingNode()
                && first.transaction.equals(samples.get(end).transaction)
                && samples.get(end).operation.compareTo(Operation.TRUNCATE) <= 0) {
            end++;
        }
        return end;
    }

    private Transaction transactionOf(List<Sample> lines) {
        Sample first = lines.get(0);
        return new Transaction(
                first.operation == Operation.REFRESH_BEGIN ? Transaction.Kind.COPY : Transaction.Kind.LOG,
                first.transaction.asText(),
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                new Line(file.name(), first.line),
                0,
                true,
                lines.stream().map(this::changeOf).toList(),
                Map.of());
    }

    private Change changeOf(Sample sample) {
        SampleTable its = Objects.requireNonNull(tables.get(tableOf(sample)));
        Table table = its.table;
        if (sample.operation == Operation.UPDATE
                && sample.before.isMissingNode()
                && table.key().isEmpty()) {
            throw sample.wrong(table + " has no key, so an update needs \"before\" with the whole old row.");
        }
        return switch (sample.operation) {
            case INSERT -> RowChange.insert(table, its.row(sample, sample.after));
            case UPDATE ->
                RowChange.update(
                        table,
                        sample.before.isMissingNode() ? null : its.row(sample, sample.before),
                        its.row(sample, sample.after));
            case DELETE -> RowChange.delete(table, its.row(sample, sample.before));
            case TRUNCATE -> new Change.Truncate(table);
            case REFRESH_BEGIN -> new Change.RefreshBegin(table);
            case REFRESH_END -> new Change.RefreshEnd(table);
        };
    }

    private static List<String> tableOf(Sample sample) {
        return List.of(sample.schema, sample.table);
    }
}
