package dev.spoor.sink.jdbc.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spoor.change.Alteration;
import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Quote;
import dev.spoor.mysql.Relations;
import dev.spoor.mysql.UniqueIndex;
import dev.spoor.sink.jdbc.Alterations;
import dev.spoor.sink.jdbc.Origin;
import dev.spoor.sink.jdbc.TargetTable;
import dev.spoor.sink.jdbc.TargetTable.TargetColumn;
import dev.spoor.sink.jdbc.plain.Field;
import dev.spoor.sink.jdbc.plain.Statements;
import dev.spoor.sink.jdbc.plain.Stored;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The ALTER statements for one change to one table. It remembers what the earlier ones make of the columns. */
final class MySqlAlterations implements Alterations {
    private static final int ROW_BYTES = 60_000;

    private static final String FOREIGN_KEYS = """
            SELECT constraint_name FROM information_schema.key_column_usage
             WHERE table_schema = ? AND table_name = ? AND column_name = ? AND referenced_table_name IS NOT NULL""";

    /** In a column's definition, texts in quotes; and the first word after the type. */
    private static final Pattern AFTER_THE_TYPE = Pattern.compile(
            "'(?:[^'\\\\]++|\\\\.)*+'|( (?:NOT NULL|NULL|DEFAULT|GENERATED|AUTO_INCREMENT|COMMENT|INVISIBLE|CHECK|/\\*!).*)");

    /**
     * A column as it will be.
     *
     * @param rest all that its definition has after the type. MODIFY would drop what it does not repeat
     */
    private record Definition(NativeType type, String rest) {
        Definition allowingNull() {
            return new Definition(type, rest.replaceFirst("^((?:(?!COMMENT|DEFAULT).)*?) NOT NULL", "$1 NULL"));
        }

        @Override
        public String toString() {
            return type + rest;
        }
    }

    private final Sql sql;
    private final Declarations declarations;
    private final Literals text;
    private final Map<String, Definition> changed = new HashMap<>();
    /** The names that the table's columns have by now, where those are others. */
    private final Map<TargetColumn, String> names = new HashMap<>();

    private final Set<String> droppedForeignKeys = new HashSet<>();
    private boolean dropsKey;

    MySqlAlterations(Sql sql, Declarations declarations, Literals text) {
        this.sql = sql;
        this.declarations = declarations;
        this.text = text;
    }

    @Override
    public boolean commitEach() {
        return true;
    }

    @Override
    public List<String> provide(ColumnType type, @Nullable ColumnType former) {
        return List.of();
    }

    @Override
    public List<String> add(TargetTable table, Column column, @Nullable String value) throws SQLException {
        if (column.isGenerated()) {
            throw SpoorException.stopped("The source has added the generated column " + column.name()
                    + ", whose expression is in its own SQL. Add it to " + table
                    + " by hand, or leave it out with the filter dropcolumn.");
        }
        Definition added =
                new Definition(inRow(table, declarations.of(column.type())), column.nullable() ? " NULL" : " NOT NULL");
        changed.put(column.name(), added);
        String add = alter(table, "ADD COLUMN " + Quote.name(column.name()) + " " + added);
        return value == null
                ? List.of(add)
                : List.of(
                        add + " DEFAULT " + literal(table, column, added.type, value),
                        modify(table, column.name(), added));
    }

    @Override
    public List<String> drop(TargetTable table, TargetColumn column) throws SQLException {
        // The server refuses to drop a column of a foreign key, which would mean nothing without it.
        List<String> statements = new ArrayList<>();
        for (String key : sql.list(
                FOREIGN_KEYS,
                row -> row.getString(1),
                Stored.of(table).schema(),
                Stored.of(table).name(),
                column.name())) {
            if (droppedForeignKeys.add(key)) {
                statements.add(alter(table, "DROP FOREIGN KEY " + Quote.name(key)));
            }
        }
        statements.add(alter(table, "DROP COLUMN " + Quote.name(column.name())));
        return statements;
    }

    @Override
    public List<String> rename(TargetTable table, TargetColumn column, String name) {
        String now = names.getOrDefault(column, column.name());
        changed.put(name, definitionOf(table, column));
        changed.remove(now);
        names.put(column, name);
        return List.of(alter(table, "RENAME COLUMN " + Quote.name(now) + " TO " + Quote.name(name)));
    }

    @Override
    public boolean holds(TargetTable table, TargetColumn column, ColumnType type) throws SQLException {
        NativeType there = definitionOf(table, column).type;
        NativeType wanted = typeFor(table, column, type);
        // A key would take two of the source's values for one.
        boolean blurs = tellsCase(wanted)
                && !tellsCase(there)
                && table.uniqueKeys().stream().anyMatch(key -> key.contains(column.name()));
        return Room.holds(there, wanted) && !blurs;
    }

    private static boolean tellsCase(NativeType type) {
        return String.valueOf(type.collation()).matches(".*_(bin|cs)(_.*)?");
    }

    @Override
    public boolean converts(TargetTable table, TargetColumn column, ColumnType type) throws SQLException {
        return Room.holds(typeFor(table, column, type), definitionOf(table, column).type);
    }

    @Override
    public List<String> retype(TargetTable table, TargetColumn column, Column other, boolean keepsValues)
            throws SQLException {
        Definition former = definitionOf(table, column);
        NativeType type = typeFor(table, column, other.type());
        String name = other.name();
        if (keepsValues) {
            Definition wider = new Definition(type, former.rest);
            return List.of(modify(table, name, other.nullable() ? wider.allowingNull() : wider));
        }
        // A key's rows are gone by now.
        Definition retyped = new Definition(type, other.nullable() ? " NULL" : " NOT NULL");
        return other.nullable()
                ? List.of(
                        modify(table, name, former.allowingNull()),
                        "UPDATE " + table.quoted() + " SET " + Quote.name(name) + " = NULL",
                        modify(table, name, retyped))
                : List.of(modify(table, name, retyped));
    }

    @Override
    public List<String> allowNull(TargetTable table, TargetColumn column, String name) {
        return List.of(modify(table, name, definitionOf(table, column).allowingNull()));
    }

    @Override
    public List<String> dropKey(TargetTable table, List<String> columns) throws SQLException {
        List<UniqueIndex> keys = keysOn(table, columns);
        dropsKey |= !keys.isEmpty();
        // An AUTO_INCREMENT column must be in some index at every moment.
        String stopgap = Stored.of(table).fields().stream()
                .filter(field -> field.serial()
                        && folded(columns)
                                .containsAll(folded(List.of(field.column().name()))))
                .map(field -> ", ADD INDEX (" + field.quoted() + ")")
                .collect(Collectors.joining());
        return keys.stream()
                .map(key -> alter(
                        table, (key.primary() ? "DROP PRIMARY KEY" : "DROP INDEX " + Quote.name(key.name())) + stopgap))
                .toList();
    }

    @Override
    public List<String> addKey(TargetTable table, Alteration.AddKey key) throws SQLException {
        List<NativeType> types =
                key.columns().stream().map(name -> typeOf(table, name)).toList();
        int[] lengths = declarations.lengthsInKey(types);
        return List.of(alter(
                table,
                "ADD "
                        + Creator.keyOf(
                                key.primary(),
                                key.deferrable(),
                                IntStream.range(0, lengths.length)
                                        .mapToObj(i ->
                                                Creator.partOf(key.columns().get(i), types.get(i), lengths[i])))));
    }

    @Override
    public boolean hasKey(TargetTable table, List<String> columns) throws SQLException {
        return !keysOn(table, columns).isEmpty();
    }

    @Override
    public List<String> rename(TargetTable table, String schema, String name) throws SQLException {
        return Stream.concat(
                        Creator.statementsFor(sql, schema).stream(),
                        Stream.of("RENAME TABLE " + table.quoted() + " TO " + Quote.name(schema, name)))
                .toList();
    }

    @Override
    public List<String> repartition(TargetTable table, String schema, Alteration.Partition partition, boolean copied)
            throws SQLException {
        String kind = partition.bounds().startsWith("VALUES LESS") ? "RANGE" : "LIST";
        Stored stored = Stored.of(table);
        boolean lacksIt = partition.bounds().startsWith("VALUES")
                && sql.holds(
                        "SELECT count(*) > 0 AND sum(partition_name = ?) = 0 FROM information_schema.partitions"
                                + " WHERE table_schema = ? AND table_name = ? AND partition_method LIKE ?",
                        partition.name().name(),
                        stored.schema(),
                        stored.name(),
                        kind + "%");
        return lacksIt
                ? List.of(alter(
                        table,
                        "ADD PARTITION (PARTITION "
                                + Quote.name(partition.name().name()) + " " + partition.bounds() + ")"))
                : List.of();
    }

    @Override
    public boolean hasOtherValues(TargetTable table, Column column, @Nullable String value, @Nullable Origin origin)
            throws SQLException {
        Field field = Stored.field(table, column.name());
        text.begin("SELECT 1 FROM " + table.quoted() + " WHERE " + field.quoted() + " IS NOT NULL");
        if (value != null) {
            text.add(" AND NOT (").slot(field, column.type()).equal(Row.of(value), 0, true);
            text.add(")");
        }
        Statements.andFrom(text, table, origin);
        return text.findsAny();
    }

    /** A string in a key that stays gets no longer than the key has room for. */
    private NativeType typeFor(TargetTable table, TargetColumn column, ColumnType wanted) throws SQLException {
        NativeType type = declarations.of(wanted);
        for (Set<String> key :
                dropsKey || NativeType.of(wanted) != null ? List.<Set<String>>of() : table.uniqueKeys()) {
            List<String> parts = List.copyOf(key);
            int place = parts.indexOf(column.name());
            if (place >= 0) {
                List<NativeType> types = new ArrayList<>(
                        parts.stream().map(name -> typeOf(table, name)).toList());
                types.set(place, type);
                type = Declarations.cut(type, declarations.lengthsInKey(types)[place]);
            }
        }
        return type;
    }

    private NativeType inRow(TargetTable table, NativeType type) {
        long bytes = Stream.concat(
                        Stream.concat(Stream.of(type), changed.values().stream().map(Definition::type)),
                        Stored.of(table).fields().stream().map(field -> requireNonNull(NativeType.of(field.type()))))
                .mapToLong(each -> each.name().startsWith("var") ? 4L * each.size(0) : 32)
                .sum();
        return bytes > ROW_BYTES ? Declarations.outOfRow(type) : type;
    }

    /** MySQL takes the default of a large type only as an expression, and mangles the escapes in one. */
    private String literal(TargetTable table, Column column, NativeType type, String value) {
        Cell cell = new Cell(sql, TargetCatalog.fieldOf(column.name(), type), column.type());
        try {
            cell.take(Row.of(value), 0);
        } catch (SQLException unfit) {
            throw SpoorException.stopped("The source has added a column whose default " + table + " cannot hold: "
                    + SqlFailures.messageOf(unfit) + " Add it there by hand, as a text.");
        }
        String digits = new String(cell.bytes, cell.start, cell.end - cell.start, UTF_8);
        String literal = switch (cell.form) {
            case NUMBER -> digits;
            case HEX -> "x'" + digits + "'";
            case TEXT -> Quote.text(digits);
        };
        if (Room.bytesOf(type) == 0 && !type.isSpatial() && !type.name().equals("json")) {
            return literal;
        }
        String hex = cell.form == Cell.Form.HEX ? digits : HexFormat.of().formatHex(digits.getBytes(UTF_8));
        return "(CONVERT(UNHEX('" + hex + "') USING " + (cell.form == Cell.Form.HEX ? "binary" : "utf8mb4") + "))";
    }

    private NativeType typeOf(TargetTable table, String name) {
        Definition known = changed.get(name);
        return known != null
                ? known.type
                : requireNonNull(NativeType.of(Stored.field(table, name).type()));
    }

    private Definition definitionOf(TargetTable table, TargetColumn column) {
        Definition known = changed.get(names.getOrDefault(column, column.name()));
        if (known != null) {
            return known;
        }
        Field field = Stored.field(table, column.name());
        String line = StringUtils.substringBetween(Stored.of(table).version(), "\n  " + field.quoted() + " ", "\n");
        return new Definition(
                requireNonNull(NativeType.of(field.type())),
                AFTER_THE_TYPE
                        .matcher(StringUtils.removeEnd(line, ","))
                        .results()
                        .map(found -> found.group(1))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(""));
    }

    private List<UniqueIndex> keysOn(TargetTable table, List<String> columns) throws SQLException {
        Stored stored = Stored.of(table);
        return requireNonNull(Relations.find(sql, stored.schema(), stored.name())).uniqueIndexes().stream()
                .filter(key -> folded(key.columns()).equals(folded(columns)))
                .toList();
    }

    private static Set<String> folded(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }

    private String modify(TargetTable table, String name, Definition definition) {
        changed.put(name, definition);
        return alter(table, "MODIFY COLUMN " + Quote.name(name) + " " + definition);
    }

    private static String alter(TargetTable table, String clause) {
        return "ALTER TABLE " + table.quoted() + " " + clause;
    }
}
