package dev.spoor.source.dstime.postgres;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.SourceTables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts the subscription's objects on the source, and takes them off. Each table has a short transaction of its own. */
record Installer(String place, Sql sql, MarkerSchema schema) {
    static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String DEADLOCK = "40P01";

    /** The application's statements queue behind one that waits for a lock, so this is the longest that they wait. */
    private static final String LOCK_PATIENCE = "100ms";

    private static final int TRIES = 8;

    static List<String> statementsForSchema(Inventory inventory) {
        List<String> statements = new ArrayList<>();
        if (!inventory.installation().hasSchema()) {
            statements.add("CREATE SCHEMA " + inventory.schema().quoted() + ";");
        }
        if (!inventory.installation().hasTables()) {
            statements.addAll(inventory.schema().statementsToCreateTables());
        }
        return statements;
    }

    /** The function is made anew with a canary, since a session may be stuck with a plan for a key's former type. */
    static List<String> statementsFor(TriggeredTable table) {
        List<String> statements = new ArrayList<>();
        if (!table.hasTriggers() || !table.hasOneCanary()) {
            statements.addAll(table.marking().statementsToCreateFunction());
            statements.addAll(table.hasTriggers() ? List.of() : table.marking().statementsToCreateTriggers());
            statements.addAll(table.marking().statementsToReplantCanary());
        }
        return statements;
    }

    void install(Inventory inventory) throws SQLException {
        change("its schema", statementsForSchema(inventory));
        Set<Long> unneeded = new HashSet<>(inventory.installation().tags());
        inventory.tables().forEach(table -> unneeded.remove(table.tag()));
        removeTriggers(unneeded);
        for (long tag : unneeded) {
            sql.execute(schema.statementToForget(tag));
        }
        for (TriggeredTable table : inventory.tables()) {
            change(table.table().toString(), statementsFor(table));
        }
    }

    List<String> uninstall() throws SQLException {
        Installation installation = Installation.read(sql, schema);
        if (!installation.hasSchema()) {
            return List.of();
        }
        if (!installation.managed()) {
            return List.of("Kept the triggers and the markers, which " + installation.user()
                    + " does not own. Their owner removes them with: DROP SCHEMA " + schema.quoted() + " CASCADE;");
        }
        removeTriggers(installation.tags());
        change(
                "its schema",
                List.of(
                        "DROP TABLE IF EXISTS " + schema.markers() + ", " + schema.ledger() + ";",
                        "DROP SCHEMA " + schema.quoted() + ";"));
        return List.of("Dropped the triggers, and the schema " + schema.name() + " with its markers.");
    }

    /** Through their functions, which takes no right on the tables. */
    private void removeTriggers(Collection<Long> tags) throws SQLException {
        for (long tag : tags) {
            String table = sql.text(
                    "SELECT coalesce(min(tgrelid::regclass::text), '') FROM pg_trigger WHERE tgfoid = ?::regprocedure",
                    schema.function(tag));
            change(table, List.of("DROP FUNCTION " + schema.function(tag) + " CASCADE;"));
        }
    }

    private void change(String what, List<String> statements) throws SQLException {
        for (int tries = 1; !statements.isEmpty() && !tryToChange(statements); tries++) {
            if (tries == TRIES) {
                throw new SpoorException(
                        SpoorException.Kind.TRANSIENT,
                        place + ": an open transaction holds " + what
                                + ", whose triggers cannot be changed until it ends.",
                        null);
            }
            sql.execute("SELECT pg_sleep(0.3)");
        }
    }

    private boolean tryToChange(List<String> statements) throws SQLException {
        try {
            sql.execute("BEGIN; SET LOCAL lock_timeout = '" + LOCK_PATIENCE + "'; " + String.join(" ", statements)
                    + " COMMIT");
            return true;
        } catch (SQLException failure) {
            if (SourceTables.showOutdated(failure)) {
                throw SpoorException.outdated("A table changed while it was getting its triggers.");
            }
            if (!List.of(LOCK_NOT_AVAILABLE, DEADLOCK).contains(String.valueOf(failure.getSQLState()))) {
                throw failure;
            }
            sql.execute("ROLLBACK");
            return false;
        }
    }
}
