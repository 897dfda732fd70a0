package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType.Definition;
import dev.spoor.change.Finding;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Quote;
import dev.spoor.postgres.Types;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Creates missing tables on the target, with their schemas and types. */
final class Creator {
    private final String place;
    private final Sql sql;
    private final String user;

    Creator(String place, Sql sql, String user) {
        this.place = place;
        this.sql = sql;
        this.user = user;
    }

    List<Finding> check(String schema) throws SQLException {
        if (sql.holds(
                "SELECT coalesce((SELECT has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')"
                        + " FROM pg_namespace WHERE nspname = ?::name), has_database_privilege(current_database(), 'CREATE'))",
                schema)) {
            return List.of();
        }
        return List.of(new Finding(
                place,
                "The user " + user + " may not create tables in the schema " + schema + ".",
                "Grant that.",
                "CREATE SCHEMA IF NOT EXISTS " + Quote.name(schema) + "; GRANT USAGE, CREATE ON SCHEMA "
                        + Quote.name(schema) + " TO " + Quote.name(user) + ";"));
    }

    /** An enum of the same name must have the source's labels, in the source's order. */
    List<Finding> checkTypes(Table table) throws SQLException {
        List<Finding> findings = new ArrayList<>();
        for (Definition type : definitionsOf(table)) {
            long oid = sql.one("SELECT coalesce(to_regtype(?)::oid, 0)", row -> row.getLong(1), type.name());
            if (oid != 0
                    && sql.holds("SELECT typtype = 'e' FROM pg_type WHERE oid = ?::oid", oid)
                    && !new Types(sql).of(oid, type.name()).definitions().contains(type)) {
                findings.add(new Finding(
                        place, "The type " + type.name() + " has other labels than the source's.", "Change it alike."));
            }
        }
        return findings;
    }

    void create(String schema, Table table, @Nullable String serial) throws SQLException {
        createSchema(schema);
        for (Definition type : definitionsOf(table)) {
            if (type.schema() != null) {
                createSchema(type.schema());
            }
            if (sql.holds("SELECT to_regtype(?) IS NULL", type.name())) {
                sql.execute(type.statement());
            }
        }
        StringJoiner parts = new StringJoiner(", ", "(", ")");
        if (serial != null) {
            parts.add(Quote.name(serial) + " bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY");
        }
        for (Column column : table.columns()) {
            parts.add(Quote.name(column.name()) + " " + column.type().declaration() + collate(table, column)
                    + (column.isGenerated() ? " GENERATED ALWAYS AS (" + column.generatedAs() + ") STORED" : "")
                    + (column.nullable() ? "" : " NOT NULL"));
        }
        for (KeyConstraint key : table.constraints()) {
            List<String> names = key.columns().stream()
                    .map(column -> table.columns().get(column).name())
                    .toList();
            // Spoor applies in several statements what the source did in one.
            parts.add((key.primary() ? "PRIMARY KEY (" : "UNIQUE (") + Quote.names(names) + ")"
                    + (key.deferrable() ? " DEFERRABLE INITIALLY DEFERRED" : ""));
        }
        if (sql.holds("SELECT to_regclass(?) IS NULL", Quote.name(schema, table.name()))) {
            sql.execute(table.handling().rewrite("CREATE TABLE " + Quote.name(schema, table.name()) + " " + parts));
        }
    }

    /** One that the target lacks is left out, unless a generated value may depend on it. */
    private String collate(Table table, Column column) throws SQLException {
        String collation = column.type().collation();
        boolean kept = collation != null
                && (table.columns().stream().anyMatch(Column::isGenerated)
                        || sql.holds("SELECT to_regcollation(?) IS NOT NULL", collation));
        return kept ? " COLLATE " + collation : "";
    }

    /** IF NOT EXISTS would need the right to create schemas even where this one exists. */
    private void createSchema(String schema) throws SQLException {
        if (!sql.holds("SELECT true FROM pg_namespace WHERE nspname = ?::name", schema)) {
            sql.execute("CREATE SCHEMA " + Quote.name(schema));
        }
    }

    private static List<Definition> definitionsOf(Table table) {
        return table.columns().stream()
                .flatMap(column -> column.type().definitions().stream())
                .distinct()
                .toList();
    }
}
