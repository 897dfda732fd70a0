package dev.spoor.source.dstime.iris;

import dev.spoor.change.Column;
import dev.spoor.change.Finding;
import dev.spoor.change.Table;
import dev.spoor.change.TablePatterns;
import dev.spoor.postgres.Quote;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.iris.Dictionary.CompiledClass;
import dev.spoor.source.dstime.iris.IrisTable.Field;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a subscription's tables, and what keeps them from being read in either mode. */
final class Preflight {
    private static final String DEFAULT_SCHEMA = "SQLUser";
    private static final Set<String> DEFAULT_STORAGE =
            Set.of("%Storage.Persistent", "%Library.CacheStorage", "%CacheStorage");

    private static final String STORAGE = "SELECT Type FROM %Dictionary.CompiledStorage WHERE parent = ?";
    private static final String COLUMNS = """
            SELECT COLUMN_NAME, DATA_TYPE, NUMERIC_SCALE FROM INFORMATION_SCHEMA.COLUMNS
            WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION""";

    private final Session session;
    private final DstimeOptions options;
    private final String user;
    private final List<Finding> findings = new ArrayList<>();
    private final List<IrisTable> tables = new ArrayList<>();

    private record Declared(String name, String type, int scale) {}

    Preflight(Session session, DstimeOptions options) throws SQLException {
        this.session = session;
        this.options = options;
        user = session.texts("SELECT $USERNAME").get(0);
        List<String> needed = new ArrayList<>(Dictionary.TABLES);
        if (options.keepsMarkers()) {
            needed.add(KeepingStore.MARKERS);
        }
        for (String table : needed) {
            idType(table);
        }
        if (findings.isEmpty()) {
            Dictionary dictionary = new Dictionary(session);
            for (CompiledClass type : chosen(dictionary)) {
                inspect(dictionary, type);
            }
        }
    }

    String user() {
        return user;
    }

    /** Those with no findings. */
    List<IrisTable> tables() {
        return tables;
    }

    List<Finding> findings() {
        return findings;
    }

    private List<CompiledClass> chosen(Dictionary dictionary) {
        List<CompiledClass> candidates = dictionary.classes().stream()
                .filter(type -> !type.table().toLowerCase(Locale.ROOT).startsWith("spoor_"))
                .filter(type -> !type.system()
                        || (options.tables() != null && !dictionary.mode(type).isEmpty()))
                .sorted(Comparator.comparing(CompiledClass::name))
                .toList();
        TablePatterns patterns = options.tables();
        if (patterns == null) {
            List<CompiledClass> marked = candidates.stream()
                    .filter(type -> !dictionary.mode(type).isEmpty())
                    .toList();
            if (marked.isEmpty()) {
                add("No table in " + options.database() + " has DSTIME.", Enabling.ofAnyClass());
            }
            return marked;
        }
        for (TablePatterns pattern : patterns.each()) {
            if (candidates.stream().noneMatch(type -> pattern.matches(type.schema(), type.table()))) {
                add(
                        "The pattern " + pattern + " matches no table of a persistent class in " + options.database()
                                + ".",
                        "Mend the option tables, which takes SQL names. A view or an array property's table has no"
                                + " markers of its own."
                                + candidates.stream()
                                        .findFirst()
                                        .map(type -> " There is, for example, " + type + ".")
                                        .orElse(""));
            }
        }
        return candidates.stream()
                .filter(type -> patterns.matches(type.schema(), type.table()))
                .toList();
    }

    private void inspect(Dictionary dictionary, CompiledClass type) throws SQLException {
        int before = findings.size();
        for (CompiledClass member : dictionary.members(type)) {
            checkMarking(dictionary, type, member);
        }
        List<CompiledClass> markedUnder = dictionary.markedUnder(type);
        for (CompiledClass source : markedUnder) {
            dictionary
                    .cubesOn(source)
                    .forEach(facts -> add(
                            "The table " + type + " feeds a DeepSee cube: " + facts + " holds facts of the class "
                                    + source.name() + ". The cube removes the markers that Spoor needs.",
                            "Leave the table out, or remove the cube."));
        }
        for (String storage : session.texts(STORAGE, type.name())) {
            if (!DEFAULT_STORAGE.contains(storage)) {
                add(
                        "The table " + type + " has " + storage + " for its storage. Sharded and mapped tables are"
                                + " written without markers.",
                        "Leave the table out.");
            }
        }
        IrisType idType = idType(type.quoted());
        List<Field> fields = fields(type);
        if (idType != null && findings.size() == before) {
            tables.add(new IrisTable(
                    table(type, idType, fields),
                    type.name(),
                    markedUnder.stream().map(CompiledClass::name).toList(),
                    markedUnder.stream().mapToLong(dictionary::interval).max().orElseThrow(),
                    fields));
        }
    }

    private void checkMarking(Dictionary dictionary, CompiledClass type, CompiledClass member) {
        String named = "The table " + type
                + (member.equals(type) ? "" : " holds rows of the class " + member.name() + ", which");
        String mode = dictionary.mode(member);
        if (mode.isEmpty()) {
            add(named + " has no DSTIME, so its changes leave no markers.", Enabling.of(member));
        } else if (!mode.equals("AUTO")) {
            add(named + " has DSTIME = " + mode + ", so some changes may leave no markers.", Enabling.of(member));
        } else if (options.keepsMarkers() && dictionary.interval(member) == 0) {
            add(
                    named + " has no DSINTERVAL, so markers=keep cannot tell new markers from old ones.",
                    "Add Parameter DSINTERVAL = 1; to the class " + member.name() + " and compile it, or set"
                            + " markers=consume.");
        }
    }

    /** Null if the table cannot be read. */
    private @Nullable IrisType idType(String table) throws SQLException {
        try (Session.Cursor none = session.cursor("SELECT TOP 0 %ID FROM " + table)) {
            int type = none.rows().getMetaData().getColumnType(1);
            return type == Types.INTEGER || type == Types.BIGINT ? IrisType.BIGINT : IrisType.TEXT;
        } catch (SQLException failure) {
            if (Session.codeOf(failure) == Session.NO_SUCH_TABLE) {
                add("The namespace has no table " + table + ".", "If its class is being compiled, try again.");
                return null;
            }
            if (Session.codeOf(failure) != Session.MISSING_RIGHT) {
                throw failure;
            }
            findings.add(new Finding(
                    options.place(),
                    "The user " + user + " may not read " + table + ".",
                    "Grant that.",
                    "GRANT SELECT ON " + table + " TO " + Quote.name(user) + ";"));
            return null;
        }
    }

    private List<Field> fields(CompiledClass type) throws SQLException {
        List<Field> fields = new ArrayList<>();
        for (Declared column : session.list(
                COLUMNS,
                row -> new Declared(Session.text(row, 1), Session.text(row, 2), row.getInt(3)),
                type.schema(),
                type.table())) {
            IrisType known = IrisType.named(column.type());
            if (column.name().equalsIgnoreCase(options.idColumn())) {
                add(
                        "The table " + type + " has a column " + column.name() + ", and its %ID needs that name.",
                        "Choose another with the option idColumn.");
            } else if (known == null) {
                add(
                        "The column " + column.name() + " of " + type + " has the type " + column.type()
                                + ", which Spoor does not know.",
                        "Make its property Private, or leave the table out.");
            } else {
                fields.add(new Field(column.name(), known, column.scale()));
            }
        }
        return fields;
    }

    /** Rows arrive in no order, so the target can hold them to no key but the id. */
    private Table table(CompiledClass type, IrisType idType, List<Field> fields) {
        List<Column> columns =
                new ArrayList<>(List.of(new Column(options.idColumn(), idType.columnType(), false, null)));
        fields.forEach(field -> columns.add(field.column()));
        return new Table(
                        type.quoted(),
                        type.schema(),
                        type.table(),
                        type.schema().equals(DEFAULT_SCHEMA),
                        columns,
                        List.of(0),
                        List.of(new Table.KeyConstraint(List.of(0), true, false)))
                .logging(Table.OldValues.NONE);
    }

    private void add(String problem, String fix) {
        findings.add(new Finding(options.place(), problem, fix));
    }
}
