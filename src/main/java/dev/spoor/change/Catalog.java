package dev.spoor.change;

import java.util.List;
import java.util.Set;

/**
 * The tables that a subscription carries.
 *
 * @param database tells the source database from every other that is running, so that no sink writes back into it
 * @param copies whether a table that is new to a sink gets a first copy
 * @param reshaped the ids of the tables whose shape changed since they were copied
 */
public record Catalog(String database, List<Table> tables, boolean copies, Set<String> reshaped) {
    public Catalog {
        tables = List.copyOf(tables);
        reshaped = Set.copyOf(reshaped);
    }

    public Catalog withTables(List<Table> others) {
        return new Catalog(database, others, copies, reshaped);
    }
}
