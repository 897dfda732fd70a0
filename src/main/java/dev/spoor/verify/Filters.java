package dev.spoor.verify;

import dev.spoor.change.ByTable;
import dev.spoor.change.Change;
import dev.spoor.change.Leeway;
import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.filter.FilterChain;
import dev.spoor.filter.FilterSetup;
import dev.spoor.source.View;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** New instances of the filters on the way to one sink, which take the source's tables as they would a copy. */
final class Filters implements AutoCloseable {
    private static final long FRAGMENT_BYTES = 256 << 10;

    private final List<FilterChain> chains = new ArrayList<>();
    private final Set<String> strays = new TreeSet<>();
    private final Map<String, Leeway> leeways = new HashMap<>();
    private List<Table> leaving;

    /** The rows are at no place in the log. */
    private enum Nowhere implements Position {
        VERIFY;

        @Override
        public boolean covers(Position other) {
            return false;
        }

        @Override
        public String stored() {
            return name();
        }
    }

    Filters(List<FilterSetup> steps, List<Table> tables) {
        leaving = tables;
        try {
            for (FilterSetup step : steps) {
                FilterChain chain = step.prepare();
                chains.add(chain);
                List<Table> arriving = leaving;
                leaving = chain.tables(arriving);
                arriving.forEach(table -> leeways.put(table.id(), chain.leeway(table, leewayOf(table))));
            }
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** As they reach the sink. */
    List<Table> tables() {
        return leaving;
    }

    Leeway leewayOf(Table table) {
        return leeways.getOrDefault(table.id(), Leeway.NONE);
    }

    /** The tables, other than the declared ones, that the last read has sent rows to. */
    Set<String> strays() {
        return strays;
    }

    /** Gives the rows that reach the sink's table from the source's. */
    void read(View view, Table source, Table arriving, Consumer<Row> rows) {
        strays.clear();
        if (chains.isEmpty()) {
            view.read(source, rows);
            return;
        }
        Copy copy = new Copy(arriving, rows);
        copy.changes.add(new Change.RefreshBegin(source));
        view.read(source, row -> copy.add(RowChange.insert(source, row)));
        copy.changes.add(new Change.RefreshEnd(source));
        copy.pass(true);
    }

    /** Puts rows into the declared table's shape, which a script's need not have. */
    static UnaryOperator<Row> fitting(Table given, Table declared) {
        if (given.columns().equals(declared.columns())) {
            return UnaryOperator.identity();
        }
        int[] places = declared.columns().stream()
                .mapToInt(column -> given.indexOf(column.name()))
                .toArray();
        return row -> {
            Row.Builder fitted = new Row.Builder(places.length);
            for (int place : places) {
                fitted = place < 0 ? fitted.addAbsent() : fitted.add(row, place);
            }
            return fitted.build();
        };
    }

    @Override
    public void close() {
        chains.forEach(FilterChain::close);
    }

    private final class Copy {
        private final Instant began = Instant.now();
        private final ByTable<Consumer<Row>> outlets;
        private List<Change> changes = new ArrayList<>();
        private long weight;
        private int fragment;

        Copy(Table arriving, Consumer<Row> rows) {
            outlets = new ByTable<>(table -> {
                String name = table.toString();
                if (name.equals(arriving.toString())) {
                    UnaryOperator<Row> fit = fitting(table, arriving);
                    return row -> rows.accept(fit.apply(row));
                }
                boolean declared = leaving.stream()
                        .anyMatch(other -> other.id().equals(arriving.id()) && name.equals(other.toString()));
                if (!declared) {
                    strays.add(name);
                }
                return row -> {};
            });
        }

        void add(RowChange change) {
            changes.add(change);
            weight += change.weight();
            if (weight >= FRAGMENT_BYTES) {
                pass(false);
            }
        }

        void pass(boolean last) {
            Transaction passed = new Transaction(
                    Transaction.Kind.COPY, "", began, Nowhere.VERIFY, fragment++, last, changes, Map.of());
            for (FilterChain chain : chains) {
                passed = chain.filter(passed);
            }
            for (Change change : passed.changes()) {
                if (change instanceof RowChange row && row.after() != null) {
                    outlets.get(row.table()).accept(row.row());
                }
            }
            changes = new ArrayList<>();
            weight = 0;
        }
    }
}
