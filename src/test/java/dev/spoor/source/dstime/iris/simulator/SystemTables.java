package dev.spoor.source.dstime.iris.simulator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The dictionary, the information schema, and the table over the markers. */
final class SystemTables {
    private final Job job;
    private final Simulator server;
    private final List<Map<String, String>> rows = new ArrayList<>();

    private SystemTables(Job job) {
        this.job = job;
        server = job.server();
    }

    /** Null if the table is none of these. */
    static @Nullable List<Map<String, String>> rows(Job job, String table) {
        SystemTables tables = new SystemTables(job);
        if (table.startsWith("%")) {
            job.server().require(job, "SELECT ON " + table);
        }
        switch (table.toUpperCase(Locale.ROOT)) {
            case "%DICTIONARY.COMPILEDCLASS" -> tables.classes();
            case "%DICTIONARY.COMPILEDPARAMETER" -> tables.parameters();
            case "%DICTIONARY.COMPILEDSTORAGE" -> tables.storages();
            case "%DICTIONARY.COMPILEDPROPERTY" -> tables.properties();
            case "%SYSTEM.DSTIME" -> tables.markers();
            case "INFORMATION_SCHEMA.COLUMNS" -> tables.columns();
            default -> {
                return null;
            }
        }
        return tables.rows;
    }

    private void classes() {
        String names = "Name ClassType SqlSchemaName SqlTableName PrimarySuper NoExtent System";
        add(names, "%Library.Persistent", "persistent", "", "", "~%Library.Persistent~", 1, 2);
        add(names, "Ens.MessageHeader", "persistent", "Ens", "MessageHeader", "~Ens.MessageHeader~", 0, 4);
        for (PersistentClass type : server.classes()) {
            String ancestry = type.ancestry().stream()
                    .map(PersistentClass::name)
                    .collect(joining("~", "~", "~%Library.Persistent~%Library.SwizzleObject~"));
            add(names, type.name(), "persistent", type.schema(), type.table(), ancestry, type.hasExtent() ? 0 : 1, 0);
        }
    }

    private void parameters() {
        for (PersistentClass type : server.classes()) {
            for (String name : List.of("DSTIME", "DSINTERVAL")) {
                add("parent Name _Default", type.name(), name, type.parameters().getOrDefault(name, SqlText.NULL));
            }
        }
    }

    private void storages() {
        server.classes().stream()
                .filter(PersistentClass::hasExtent)
                .forEach(type -> add("parent Name Type", type.name(), "Default", type.storage()));
    }

    private void properties() {
        server.cubeSources().forEach((facts, source) -> add("parent Name Type", facts, "%sourceId", source));
    }

    private void columns() {
        for (PersistentClass type : server.classes()) {
            if (server.allows(job, "SELECT ON " + type.schema() + "." + type.table())) {
                int position = 0;
                for (Map.Entry<String, String> column : type.columns().entrySet()) {
                    String[] parts = column.getValue().split("[(,)]", -1);
                    add(
                            "TABLE_SCHEMA TABLE_NAME COLUMN_NAME ORDINAL_POSITION DATA_TYPE NUMERIC_SCALE",
                            type.schema(),
                            type.table(),
                            column.getKey(),
                            ++position,
                            parts[0],
                            parts.length > 3 ? parts[2] : SqlText.NULL);
                }
            }
        }
    }

    private void markers() {
        Globals globals = job.reach(List.of(Simulator.MARKERS));
        for (String name : server.subscripts(Simulator.MARKERS)) {
            for (String bucket : server.subscripts(Simulator.MARKERS, name)) {
                for (String id : server.subscripts(Simulator.MARKERS, name, bucket)) {
                    String operation = String.valueOf(globals.get(List.of(Simulator.MARKERS, name, bucket, id)));
                    add("ClassName DSTIME ObjectId FilingOp", name, bucket, id, operation);
                }
            }
        }
    }

    private void add(String names, Object... values) {
        Map<String, String> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names.split(" ", -1)) {
            row.put(name, values[row.size()].toString());
        }
        rows.add(row);
    }
}
