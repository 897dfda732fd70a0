package dev.spoor.change;

import java.util.List;
import java.util.Map;

/**
 * The tables that a subscription carries.
 *
 * @param database tells the source database from every other that is running, so that no sink writes back into it
 * @param copies whether a table that is new to a sink gets a first copy
 * @param reshaped the ids of the tables whose shape or name changed since they were copied, each with its id then
 * @param changes how the tables came to be as they are, since the sinks last had them
 */
public record Catalog(
        String database, List<Table> tables, boolean copies, Map<String, String> reshaped, List<SchemaChange> changes) {
    public Catalog(String database, List<Table> tables, boolean copies, Map<String, String> reshaped) {
        this(database, tables, copies, reshaped, List.of());
    }

    public Catalog {
        changes = List.copyOf(changes);
        tables = List.copyOf(tables);
        reshaped = Map.copyOf(reshaped);
    }

    /** Tables that belong to no source, as in a trial of filters. */
    public static Catalog of(List<Table> tables) {
        return new Catalog("", tables, true, Map.of());
    }

    /** The database as people know it. What tells its server from others comes before the first space. */
    public String databaseName() {
        return database.substring(database.indexOf(' ') + 1);
    }

    public Catalog withTables(List<Table> others) {
        return new Catalog(database, others, copies, reshaped, changes);
    }

    public Catalog withChanges(List<SchemaChange> others) {
        return new Catalog(database, tables, copies, reshaped, others);
    }
}
