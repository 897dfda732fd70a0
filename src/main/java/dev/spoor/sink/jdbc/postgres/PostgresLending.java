package dev.spoor.sink.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Quote;
import dev.spoor.sink.Procedure;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.Turn;
import dev.spoor.sink.jdbc.Lending;
import dev.spoor.sink.jdbc.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Switches a session between Spoor's settings and an exit's, no more often than it must. The switches last until the
 * transaction ends, and are never made inside one of Spoor's savepoints.
 */
final class PostgresLending implements Lending {
    /** A commit must run a held cursor to its end, and this one fails. A rollback removes it. */
    private static final String GUARD =
            "DECLARE spoor_guard CURSOR WITH HOLD FOR SELECT ('an exit cannot commit ' || pg_backend_pid())::int";

    private static final String MISSING_RIGHT = "42501";
    private static final String NO_SUCH_CURSOR = "34000";

    private final String place;
    private final TargetSession session;
    private final Sql sql;
    private final String user;
    /** Only enable_seqscan stays off: Spoor's single rows need that, and it keeps no query from running. */
    private final List<String> setSettings;

    private boolean guarded;
    private boolean triggersOn;
    private boolean plannerFree;

    PostgresLending(String place, TargetSession session, String user) {
        this.place = place;
        this.session = session;
        this.sql = session.sql();
        this.user = user;
        this.setSettings = TargetSession.PLANNER.keySet().stream()
                .filter(setting -> !setting.equals("enable_seqscan") && session.has(setting))
                .toList();
    }

    @Override
    public void lend() throws SQLException {
        if (guarded && triggersOn && plannerFree) {
            return;
        }
        StringJoiner statements = new StringJoiner("; ");
        if (!guarded) {
            statements.add(GUARD).add(set("row_security", session.found("row_security")));
        }
        if (!triggersOn && session.isReplica()) {
            statements.add(set(TargetSession.ROLE, "origin"));
        }
        if (!plannerFree) {
            setSettings.forEach(setting -> statements.add(set(setting, session.found(setting))));
        }
        try {
            sql.execute(statements.toString());
        } catch (SQLException failure) {
            if (!MISSING_RIGHT.equals(failure.getSQLState())) {
                throw failure;
            }
            throw SpoorException.misconfigured(
                    place + ": an exit's statements need triggers and foreign keys on, and the user "
                            + user + " may not turn them on. From PostgreSQL 15: GRANT SET ON PARAMETER "
                            + TargetSession.ROLE + " TO "
                            + Quote.name(user) + "; before that, only a superuser can.");
        }
        guarded = true;
        triggersOn = true;
        plannerFree = true;
    }

    @Override
    public boolean wasLent() {
        return guarded;
    }

    @Override
    public void reclaim(TargetTable table, boolean forSets) throws SQLException {
        if (triggersOn && session.isReplica() && TableFacts.of(table).triggers() != TableFacts.Triggers.NONE) {
            sql.execute(set(TargetSession.ROLE, "replica"));
            triggersOn = false;
        }
        if (plannerFree && forSets) {
            sql.execute(setSettings.stream()
                    .map(setting -> set(setting, requireNonNull(TargetSession.PLANNER.get(setting))))
                    .collect(Collectors.joining("; ")));
            plannerFree = false;
        }
    }

    @Override
    public void release() throws SQLException {
        if (guarded) {
            // The exits' deferred triggers run with the commit.
            lend();
            try {
                sql.execute("CLOSE spoor_guard");
            } catch (SQLException failure) {
                if (NO_SUCH_CURSOR.equals(failure.getSQLState())) {
                    throw SpoorException.stopped(place + ": " + SharedDatabase.CANNOT_END);
                }
                throw failure;
            }
            rolledBack();
        }
    }

    @Override
    public void rolledBack() {
        guarded = false;
        triggersOn = false;
        plannerFree = false;
    }

    @Override
    public SharedDatabase.State state() throws SQLException {
        return session.client().state();
    }

    @Override
    public Procedure procedure(String name) throws SQLException {
        return new Routines(sql, user).find(name);
    }

    @Override
    public Answer call(Turn.Call call) throws SQLException {
        return ((Routine) call.procedure()).call(sql, call.arguments());
    }

    private static String set(String setting, String value) {
        return "SET LOCAL " + setting + " = " + Quote.text(value);
    }
}
