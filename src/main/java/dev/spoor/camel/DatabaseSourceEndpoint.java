package dev.spoor.camel;

import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** A source that copies tables, and then follows their changes. */
public abstract class DatabaseSourceEndpoint extends SpoorEndpoint implements SourceEndpoint {
    @UriParam
    private @Nullable String tables;

    @UriParam(defaultValue = "initial", enums = "initial,never")
    private String snapshot = "initial";

    @UriParam(defaultValue = "stop", enums = "stop")
    private String schemaChanges = "stop";

    protected DatabaseSourceEndpoint(String uri, SpoorComponent component) {
        super(uri, component);
    }

    /** Checks the options that all such sources have, and returns whether tables get a first copy. */
    protected boolean copies() {
        choice("schemaChanges", schemaChanges, "stop");
        return choice("snapshot", snapshot, "initial", "never").equals("initial");
    }

    public @Nullable String getTables() {
        return tables;
    }

    /** The tables to replicate: a comma list of table or schema.table, with the wildcards * and ?. The default is all. */
    public void setTables(@Nullable String tables) {
        this.tables = tables;
    }

    public String getSnapshot() {
        return snapshot;
    }

    /** Whether each table is copied before its changes are followed. */
    public void setSnapshot(String snapshot) {
        this.snapshot = snapshot;
    }

    public String getSchemaChanges() {
        return schemaChanges;
    }

    /** What a change of shape does: it stops the subscription until the target is alike. */
    public void setSchemaChanges(String schemaChanges) {
        this.schemaChanges = schemaChanges;
    }
}
