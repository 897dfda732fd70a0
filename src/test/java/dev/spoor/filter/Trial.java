package dev.spoor.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.change.Transaction;
import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs changes through a chain, with no server. In a row's notation, ? is an absent value and ~ is NULL. */
public final class Trial {
    public static final Instant COMMIT_TIME = Instant.parse("2026-03-04T05:06:07.080Z");

    /** The source's table in most tests. */
    public static final Table ORDERS = table("public.orders", "*id integer", "status text", "note text");

    /** Its changes have whole old rows, as under REPLICA IDENTITY FULL. */
    public static final Table KEYLESS = table("public.log", "status text", "note text");

    private final FilterChain chain;
    private final List<Table> tables;

    /** A position that is a number. */
    public record At(int number) implements Position {
        @Override
        public boolean covers(Position other) {
            return number >= ((At) other).number;
        }

        @Override
        public String stored() {
            return String.valueOf(number);
        }
    }

    public Trial(FilterSetup setup, Table... tables) {
        this.chain = setup.prepare();
        this.tables = chain.tables(List.of(tables));
    }

    /** A filter whose definitionsFile has this text. */
    public static FilterSetup withRules(Path home, String filter, String rules) {
        Unchecked.run(() -> Files.writeString(home.resolve("rules"), rules));
        return FilterChain.of(filter).home(home).option("definitionsFile", "rules");
    }

    /** Filters with options in the form NAME=VALUE. */
    public static FilterSetup filters(String names, String... options) {
        FilterSetup setup = FilterChain.of(names);
        for (String option : options) {
            String[] parts = option.split("=", 2);
            setup.option(parts[0], parts[1]);
        }
        return setup;
    }

    /** The message with which the filters refuse their options or these tables. */
    public static String refusal(FilterSetup setup, Table... tables) {
        SpoorException refusal = assertThrows(SpoorException.class, () -> new Trial(setup, tables));
        assertThat(refusal.kind()).isEqualTo(SpoorException.Kind.MISCONFIGURED);
        return refusal.getMessage();
    }

    /** Each column is "name type", with a * before it if it is in the key, and " = expression" if it is generated. */
    public static Table table(String name, String... definitions) {
        List<Column> columns = new ArrayList<>();
        List<Integer> key = new ArrayList<>();
        for (String definition : definitions) {
            String[] generated = definition.split(" = ", 2);
            String[] parts = generated[0].replace("*", "").split(" ", 2);
            if (definition.startsWith("*")) {
                key.add(columns.size());
            }
            columns.add(new Column(
                    parts[0],
                    ColumnType.builtIn(logicalOf(parts[1]), parts[1]),
                    false,
                    generated.length == 2 ? generated[1] : null));
        }
        String[] names = name.split("\\.", 2);
        return new Table(
                name,
                names[0],
                names[1],
                names[0].equals("public"),
                columns,
                key,
                key.isEmpty() ? List.of() : List.of(new KeyConstraint(key, true, false)));
    }

    public static RowChange insert(Table table, String row) {
        return RowChange.insert(table, row(row));
    }

    public static RowChange update(Table table, String after) {
        return RowChange.update(table, null, row(after));
    }

    public static RowChange update(Table table, String before, String after) {
        return RowChange.update(table, row(before), row(after));
    }

    public static RowChange delete(Table table, String row) {
        return RowChange.delete(table, row(row));
    }

    public static Change truncate(Table table) {
        return new Change.Truncate(table);
    }

    public static Transaction transaction(int position, Change... changes) {
        return new Transaction(
                Transaction.Kind.LOG, "7", COMMIT_TIME, new At(position), 0, true, List.of(changes), Map.of());
    }

    public FilterChain chain() {
        return chain;
    }

    /** The first table that leaves the chain. */
    public Table leaving() {
        return tables.get(0);
    }

    /** Each table that leaves the chain, as schema.table(columns), with a * before those of the key. */
    public List<String> shapes() {
        return tables.stream()
                .map(table -> IntStream.range(0, table.columns().size())
                        .mapToObj(i -> (table.key().contains(i) ? "*" : "")
                                + table.columns().get(i).name())
                        .collect(Collectors.joining(",", table + "(", ")")))
                .toList();
    }

    /** What leaves the chain for these changes of the log. */
    public List<String> pass(Change... changes) {
        return shown(transaction(1, changes));
    }

    /** What leaves the chain for a copy with these rows. */
    public List<String> copy(Table table, String... rows) {
        List<Change> changes = new ArrayList<>(List.of(new Change.RefreshBegin(table)));
        Arrays.stream(rows).forEach(row -> changes.add(insert(table, row)));
        changes.add(new Change.RefreshEnd(table));
        return shown(new Transaction(Transaction.Kind.COPY, "", COMMIT_TIME, new At(1), 0, true, changes, Map.of()));
    }

    /** For {@link #ORDERS}: an insert, an update, one of the key, one with an absent value, a delete and a truncate. */
    public List<String> passEachKind() {
        return pass(
                insert(ORDERS, "1,paid,a"),
                update(ORDERS, "1,paid,b"),
                update(ORDERS, "1,?,?", "2,paid,~"),
                update(ORDERS, "2,sent,?"),
                delete(ORDERS, "2,?,?"),
                truncate(ORDERS));
    }

    private List<String> shown(Transaction transaction) {
        List<Change> changes = chain.filter(transaction).changes();
        assertThat(changes)
                .allSatisfy(change -> assertThat(tables)
                        .as("the instance that tables() gave")
                        .anySatisfy(table -> assertThat(table).isSameAs(change.table())));
        return changes.stream().map(Trial::show).toList();
    }

    private static String show(Change change) {
        String table = change.table().name();
        if (change instanceof RowChange row) {
            return row.operation().name().toLowerCase(Locale.ROOT) + " " + table + " "
                    + Stream.of(row.before(), row.after())
                            .filter(Objects::nonNull)
                            .map(Trial::show)
                            .collect(Collectors.joining(" > "))
                    + (row.lenient() ? " " + row.expect() : "");
        }
        return change.getClass().getSimpleName() + " " + table
                + (change instanceof Change.MarkAll all ? " " + show(all.marks()) : "");
    }

    private static String show(Row row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> row.isAbsent(i) ? "?" : row.isNull(i) ? "~" : row.text(i))
                .collect(Collectors.joining(","));
    }

    private static Row row(String notation) {
        String[] values = notation.split(",", -1);
        Row.Builder row = new Row.Builder(values.length);
        for (String value : values) {
            if (value.equals("?")) {
                row.addAbsent();
            } else {
                row.add(value.equals("~") ? null : value);
            }
        }
        return row.build();
    }

    private static LogicalType logicalOf(String type) {
        return switch (type) {
            case "numeric" -> LogicalType.DECIMAL;
            case "timestamptz" -> LogicalType.TIMESTAMP_WITH_ZONE;
            default ->
                type.startsWith("character") ? LogicalType.TEXT : LogicalType.valueOf(type.toUpperCase(Locale.ROOT));
        };
    }
}
