package dev.spoor.source.dstime.iris.simulator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled class, and its table. Tests change it as a recompile would. */
public final class PersistentClass {
    private final String name;
    private final @Nullable PersistentClass parent;
    private final Map<String, String> parameters = new HashMap<>();
    private final Map<String, String> columns = new LinkedHashMap<>();
    private List<String> idKey = List.of();
    private String schema;
    private String table;
    private String storage = "%Storage.Persistent";
    private boolean hasExtent = true;

    PersistentClass(String name, @Nullable PersistentClass parent) {
        this.name = name;
        this.parent = parent;
        String packageName = name.substring(0, name.lastIndexOf('.'));
        schema = packageName.equals("User") ? "SQLUser" : packageName.replace('.', '_');
        table = name.substring(packageName.length() + 1);
    }

    public PersistentClass parameter(String parameter, String value) {
        parameters.put(parameter, value);
        return this;
    }

    /** The type is an ODBC one, such as {@code varchar} or {@code numeric(12,2)}. */
    public PersistentClass column(String column, String type) {
        columns.put(column, type);
        return this;
    }

    public PersistentClass idKey(List<String> parts) {
        idKey = parts;
        return this;
    }

    public PersistentClass table(String otherSchema, String otherTable) {
        schema = otherSchema;
        table = otherTable;
        return this;
    }

    public PersistentClass storage(String type) {
        storage = type;
        return this;
    }

    public PersistentClass noExtent() {
        hasExtent = false;
        return this;
    }

    String name() {
        return name;
    }

    String schema() {
        return schema;
    }

    String table() {
        return table;
    }

    String storage() {
        return storage;
    }

    boolean hasExtent() {
        return hasExtent;
    }

    List<String> idKey() {
        return root().idKey;
    }

    /** This class, then its superclasses. */
    List<PersistentClass> ancestry() {
        List<PersistentClass> ancestry = new ArrayList<>();
        for (PersistentClass each = this; each != null; each = each.parent) {
            ancestry.add(each);
        }
        return ancestry;
    }

    /** The class whose global holds the rows. */
    PersistentClass root() {
        return parent != null && parent.hasExtent ? parent.root() : this;
    }

    Map<String, String> parameters() {
        Map<String, String> all = parent == null ? new HashMap<>() : parent.parameters();
        all.putAll(parameters);
        return all;
    }

    Map<String, String> columns() {
        Map<String, String> all = parent == null ? new LinkedHashMap<>() : parent.columns();
        all.putAll(columns);
        return all;
    }

    List<String> extentNode() {
        return List.of("^" + root().name + "D");
    }

    List<String> rowNode(String id) {
        return List.of(extentNode().get(0), id);
    }
}
