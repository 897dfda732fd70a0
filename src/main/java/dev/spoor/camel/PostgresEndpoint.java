package dev.spoor.camel;

import dev.spoor.change.TablePatterns;
import dev.spoor.source.Source;
import dev.spoor.source.postgres.PostgresOptions;
import dev.spoor.source.postgres.PostgresSource;
import java.util.concurrent.ThreadFactory;
import org.apache.camel.Category;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** Copy a PostgreSQL database, and then follow its log. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "cdc-postgres",
        title = "Spoor PostgreSQL source",
        syntax = "cdc-postgres:name",
        consumerOnly = true,
        category = Category.DATABASE)
public class PostgresEndpoint extends SpoorEndpoint implements SourceEndpoint {
    @UriParam(defaultValue = "*")
    private String tables = "*";

    @UriParam(defaultValue = "initial", enums = "initial,never")
    private String snapshot = "initial";

    @UriParam
    private @Nullable String startAt;

    @UriParam(defaultValue = "stop", enums = "stop")
    private String schemaChanges = "stop";

    @UriParam(label = "advanced")
    private @Nullable String slot;

    @UriParam(label = "advanced")
    private @Nullable String publication;

    public PostgresEndpoint(String uri, PostgresComponent component) {
        super(uri, component);
    }

    @Override
    public Source createSource(ThreadFactory threads) {
        choice("schemaChanges", schemaChanges, "stop");
        boolean copies = choice("snapshot", snapshot, "initial", "never").equals("initial");
        return new PostgresSource(
                new PostgresOptions(
                        getName(),
                        databaseAt(SourceEndpoint.placeOf(getName())),
                        new TablePatterns(tables),
                        copies,
                        startAt,
                        slot,
                        publication),
                threads);
    }

    @Override
    protected String mainOptions() {
        return "url, username, password, tables, snapshot, startAt, schemaChanges, slot and publication";
    }

    public String getTables() {
        return tables;
    }

    /** The tables to replicate: a comma list of table or schema.table, with the wildcards * and ?. */
    public void setTables(String tables) {
        this.tables = tables;
    }

    public String getSnapshot() {
        return snapshot;
    }

    /** Whether each table is copied before its changes are followed. */
    public void setSnapshot(String snapshot) {
        this.snapshot = snapshot;
    }

    public @Nullable String getStartAt() {
        return startAt;
    }

    /** With snapshot=never, the log position to start at, in a slot that exists already. */
    public void setStartAt(@Nullable String startAt) {
        this.startAt = startAt;
    }

    public String getSchemaChanges() {
        return schemaChanges;
    }

    /** What a change of shape does: it stops the subscription until the target is alike. */
    public void setSchemaChanges(String schemaChanges) {
        this.schemaChanges = schemaChanges;
    }

    public @Nullable String getSlot() {
        return slot;
    }

    /** The replication slot. The default is spoor_ and the name of the subscription. */
    public void setSlot(@Nullable String slot) {
        this.slot = slot;
    }

    public @Nullable String getPublication() {
        return publication;
    }

    /** The publication. The default is spoor_ and the name of the subscription. */
    public void setPublication(@Nullable String publication) {
        this.publication = publication;
    }
}
