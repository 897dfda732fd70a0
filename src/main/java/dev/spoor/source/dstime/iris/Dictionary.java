package dev.spoor.source.dstime.iris;

import dev.spoor.postgres.Quote;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The persistent classes of a namespace. A table's name is read from here, since no rule derives it safely. */
final class Dictionary {
    /** What a user must be able to read for that. */
    static final List<String> TABLES = List.of(
            "%Dictionary.CompiledClass",
            "%Dictionary.CompiledParameter", "%Dictionary.CompiledProperty", "%Dictionary.CompiledStorage");

    private static final String CLASSES = """
            SELECT Name, SqlSchemaName, SqlTableName, PrimarySuper, System FROM %Dictionary.CompiledClass
            WHERE ClassType = 'persistent' AND NoExtent = 0""";

    private static final String PARAMETER = "SELECT parent, _Default FROM %Dictionary.CompiledParameter WHERE Name = ?";

    /** Compiling a cube makes a class of facts, which refer to the rows of its source class. */
    private static final String FACTS =
            "SELECT parent, Type FROM %Dictionary.CompiledProperty WHERE Name = '%sourceId'";

    private final List<CompiledClass> classes;
    private final Map<String, String> modes;
    private final Map<String, String> intervals;
    private final Map<String, String> cubeSources;

    /**
     * A class that has a table.
     *
     * @param ancestry its primary superclasses, each between two tildes
     */
    record CompiledClass(String name, String schema, String table, String ancestry, boolean system) {
        boolean isA(CompiledClass other) {
            return name.equals(other.name) || ancestry.contains("~" + other.name + "~");
        }

        String quoted() {
            return Quote.name(schema, table);
        }

        @Override
        public String toString() {
            return schema + "." + table;
        }
    }

    Dictionary(Session session) throws SQLException {
        classes = session.list(
                CLASSES,
                row -> new CompiledClass(
                        Session.text(row, 1),
                        Session.text(row, 2),
                        Session.text(row, 3),
                        Session.text(row, 4),
                        row.getInt(5) > 0 || Session.text(row, 1).startsWith("%")));
        modes = pairs(session, PARAMETER, "DSTIME");
        intervals = pairs(session, PARAMETER, "DSINTERVAL");
        cubeSources = pairs(session, FACTS);
    }

    List<CompiledClass> classes() {
        return classes;
    }

    /** The class and its subclasses, whose rows are all in its table. */
    List<CompiledClass> members(CompiledClass type) {
        return classes.stream().filter(other -> other.isA(type)).toList();
    }

    /** Whether a marker goes under a row's own class or under the one that was written to is not established. */
    List<CompiledClass> markedUnder(CompiledClass type) {
        return classes.stream()
                .filter(other -> other.isA(type) || type.isA(other))
                .toList();
    }

    /** Its DSTIME, in capitals; empty if it has none. */
    String mode(CompiledClass type) {
        return modes.getOrDefault(type.name(), "").toUpperCase(Locale.ROOT);
    }

    /** Its DSINTERVAL; 0 if it has none. */
    long interval(CompiledClass type) {
        String seconds = intervals.getOrDefault(type.name(), "");
        return seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) : 0;
    }

    /** The fact classes of the cubes that it feeds. */
    List<String> cubesOn(CompiledClass type) {
        return cubeSources.keySet().stream()
                .filter(facts -> type.name().equals(cubeSources.get(facts)))
                .toList();
    }

    private static Map<String, String> pairs(Session session, String query, Object... parameters) throws SQLException {
        Map<String, String> pairs = new TreeMap<>();
        session.list(query, row -> Map.entry(Session.text(row, 1), Session.text(row, 2)), parameters)
                .forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
        return pairs;
    }
}
