package dev.spoor.filter.script.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.Alteration;
import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A truncate or a foreign key's cascade, whose text is only there to be read; or a schema change, whose text may be replaced. */
public final class StatementData extends DBMSData {
    /** Null if the script made this statement. */
    final @Nullable Change change;

    private final @Nullable Long timestamp;
    private String query;
    private @Nullable String defaultSchema;

    public StatementData(String query) {
        this(query, null, null);
    }

    public StatementData(String query, @Nullable Long timestamp, @Nullable String defaultSchema) {
        change = null;
        this.query = query;
        this.timestamp = timestamp;
        this.defaultSchema = defaultSchema;
    }

    StatementData(Change change, long epochSecond) {
        this.change = change;
        Table table = change.table();
        query = change instanceof SchemaChange schema
                ? schema.statement()
                : (change instanceof Cascade ? "CASCADE INTO " : "TRUNCATE TABLE ") + Alteration.quoted(table);
        timestamp = epochSecond;
        defaultSchema = table.schema();
    }

    public String getQuery() {
        return query;
    }

    public void setQuery(String other) {
        query = Objects.requireNonNull(other);
    }

    public void setQuery(byte[] other) {
        query = new String(other, UTF_8);
    }

    public byte[] getQueryAsBytes() {
        return query.getBytes(UTF_8);
    }

    public void appendToQuery(String more) {
        query += more;
    }

    public @Nullable String getDefaultSchema() {
        return defaultSchema;
    }

    public void setDefaultSchema(@Nullable String schema) {
        defaultSchema = schema;
    }

    /** In seconds since 1970. */
    public @Nullable Long getTimestamp() {
        return timestamp;
    }

    public String getCharset() {
        return UTF_8.name();
    }

    public int getErrorCode() {
        return 0;
    }

    public @Nullable Object getParsingMetadata() {
        return null;
    }

    /** Whether the text, comments aside, truncates a table under one of its two names. */
    boolean truncates(Table before, Table after) {
        String pattern = "(?is)\\s*TRUNCATE\\s+(TABLE\\s+)?(" + either(before.schema(), after.schema()) + "\\.)?"
                + either(before.name(), after.name()) + "\\s*;?\\s*(/\\*.*\\*/\\s*|--[^\\n]*\\s*)?";
        return query.matches(pattern);
    }

    private static String either(String one, String other) {
        return "[\"`]?(" + Pattern.quote(one.replace("\"", "\"\"")) + "|" + Pattern.quote(other.replace("\"", "\"\""))
                + ")[\"`]?";
    }

    @Override
    public String toString() {
        return query;
    }
}
