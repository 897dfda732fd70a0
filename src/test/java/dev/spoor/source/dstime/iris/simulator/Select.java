package dev.spoor.source.dstime.iris.simulator;

import static java.util.stream.Collectors.toCollection;

import dev.spoor.source.dstime.iris.simulator.Filer.Stored;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query of one table or none, or the rows that an UPDATE or a DELETE names. */
final class Select {
    static final String ID = "%ID";

    private final Job job;
    private final SqlText text;
    private final Tokens tokens;
    private final List<Function<Map<String, String>, String>> items;
    private final long most;
    private Stream<Map<String, String>> source = Stream.of(Map.of());
    private @Nullable PersistentClass table;
    private @Nullable TreeSet<String> namedIds;

    /** Reads the statement from after the word SELECT. */
    Select(Job job, SqlText text) {
        this.job = job;
        this.text = text;
        tokens = text.tokens();
        most = tokens.accept("TOP") ? Long.parseLong(text.value()) : Long.MAX_VALUE;
        items = tokens.commaList(this::item);
        if (tokens.accept("FROM")) {
            tokens.accept("%NOPARALLEL");
            from(text.name());
        }
        if (tokens.accept("ORDER BY")) {
            String column = text.name();
            if (!column.equals(ID)) {
                source = source.sorted(Comparator.comparing(row -> field(row, column), Globals.COLLATION));
            }
        }
        tokens.expectEnd();
    }

    /** Reads the statement from its WHERE clause. */
    Select(Job job, SqlText text, String tableName) {
        this.job = job;
        this.text = text;
        tokens = text.tokens();
        most = Long.MAX_VALUE;
        items = List.of(row -> field(row, ID));
        from(tableName);
        tokens.expectEnd();
    }

    /** Whether the table's ids come from its counter. */
    boolean hasIntegerIds() {
        return table != null && table.idKey().isEmpty();
    }

    Iterator<List<String>> rows() {
        return source.limit(most)
                .map(row -> items.stream().map(item -> item.apply(row)).toList())
                .iterator();
    }

    private void from(String name) {
        List<Predicate<Map<String, String>>> conditions = new ArrayList<>();
        for (String joint = "WHERE"; tokens.accept(joint); joint = "AND") {
            conditions.add(condition());
        }
        List<Map<String, String>> system = SystemTables.rows(job, name);
        source = (system != null ? system.stream() : scan(job.server().classOfTable(name)))
                .filter(row -> conditions.stream().allMatch(condition -> condition.test(row)));
    }

    private Stream<Map<String, String>> scan(PersistentClass type) {
        table = type;
        job.server().require(job, "SELECT ON " + type.schema() + "." + type.table());
        Function<String, String> after = id -> job.reach(type.extentNode()).order(type.rowNode(id));
        // The first element stands for the start, so that nothing is read before a row is asked for.
        Stream<String> ids = namedIds != null
                ? namedIds.stream()
                : Stream.iterate("", after::apply).skip(1).takeWhile(id -> !id.isEmpty());
        return ids.map(id -> read(type, id)).filter(Objects::nonNull);
    }

    /** READ COMMITTED waits for a row that is there. It cannot wait for one whose delete is not committed. */
    private @Nullable Map<String, String> read(PersistentClass type, String id) {
        Filer filer = new Filer(job);
        Stored stored = filer.read(type, id);
        if (stored != null && job.readsCommitted) {
            if (!job.lock(type.rowNode(id), true, job.lockTimeoutSeconds)) {
                throw new SqlError(SqlError.READ_LOCKED, "One or more matching rows is locked by another user");
            }
            stored = filer.read(type, id);
            job.unlock(type.rowNode(id), true, true);
        }
        if (stored == null) {
            return null;
        }
        Map<String, String> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        type.columns().keySet().forEach(column -> row.put(column, SqlText.NULL));
        row.putAll(stored.values());
        row.put(ID, id);
        return row;
    }

    private Predicate<Map<String, String>> condition() {
        String column = text.name();
        if (tokens.accept(">=")) {
            String least = text.value();
            return row -> Globals.COLLATION.compare(field(row, column), least) >= 0;
        }
        if (tokens.accept("BETWEEN")) {
            long least = Long.parseLong(text.value());
            tokens.expect("AND");
            long greatest = Long.parseLong(text.value());
            return row -> Long.parseLong(field(row, column)) >= least && Long.parseLong(field(row, column)) <= greatest;
        }
        boolean several = tokens.accept("IN");
        if (!several) {
            tokens.expect("=");
        }
        List<String> values = several ? tokens.parenthesized(text::value) : List.of(text.value());
        if (column.equals(ID)) {
            namedIds = values.stream().collect(toCollection(() -> new TreeSet<>(Globals.COLLATION)));
        }
        return row -> values.contains(field(row, column));
    }

    private Function<Map<String, String>, String> item() {
        if (tokens.accept("%ODBCOUT")) {
            return tokens.parenthesized(this::item).get(0);
        } else if (tokens.accept("CAST (")) {
            Function<Map<String, String>, String> inner = item();
            tokens.expect("AS");
            text.type();
            tokens.expect(")");
            return inner;
        } else if (tokens.accept("$USERNAME")) {
            return row -> job.user();
        } else if (tokens.accept("$ZTIMESTAMP")) {
            return row -> job.server().clock() / 86_400 + "," + job.server().clock() % 86_400 + ".25";
        }
        String name = text.name();
        if (!tokens.peek().equals("(")) {
            return row -> field(row, name);
        }
        ObjectScript function = job.server().functions().get(name);
        if (function == null) {
            throw new SqlError(SqlError.NO_FUNCTION, "User defined SQL Function not found");
        }
        job.server().require(job, "EXECUTE ON " + name);
        List<String> arguments = tokens.parenthesized(text::value);
        return row -> function.call(job, arguments);
    }

    private static String field(Map<String, String> row, String column) {
        String value = row.get(column);
        if (value == null) {
            throw new SqlError(SqlError.NO_FIELD, "Field " + column + " not found in the applicable tables");
        }
        return value;
    }
}
