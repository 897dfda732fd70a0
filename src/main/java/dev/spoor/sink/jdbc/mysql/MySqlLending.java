package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.ColumnType;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Quote;
import dev.spoor.mysql.Types;
import dev.spoor.sink.Procedure;
import dev.spoor.sink.Procedure.Direction;
import dev.spoor.sink.Procedure.Parameter;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.Turn;
import dev.spoor.sink.jdbc.Lending;
import dev.spoor.sink.jdbc.TargetTable;
import dev.spoor.sink.jdbc.plain.Routine;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Turns foreign keys on for exits and off for Spoor, no more often than it must. */
final class MySqlLending implements Lending {
    private static final String PROCEDURE = " WHERE routine_type = 'PROCEDURE' AND %s_schema = ? AND %s_name = ?";

    private final TargetSession session;
    private final Sql sql;
    private final String defaultSchema;
    private boolean lent;
    private boolean keysOn;

    MySqlLending(TargetSession session, String defaultSchema) {
        this.session = session;
        this.sql = session.sql();
        this.defaultSchema = defaultSchema;
    }

    @Override
    public void guard() throws SQLException {
        session.guard();
    }

    @Override
    public void lend() throws SQLException {
        lent = true;
        session.lendToExit();
        checkKeys(true);
    }

    @Override
    public boolean wasLent() {
        return lent;
    }

    @Override
    public void reclaim(TargetTable table, boolean forSets) throws SQLException {
        checkKeys(false);
    }

    @Override
    public void release() {
        lent = false;
    }

    @Override
    public void rolledBack() throws SQLException {
        lent = false;
        session.unguard();
    }

    /** A failed statement leaves the transaction as it was, and the guard lets none end it. */
    @Override
    public SharedDatabase.State state() {
        return SharedDatabase.State.OPEN;
    }

    @Override
    public Procedure procedure(String name) throws SQLException {
        List<String> parts = Routine.partsOf(name, bare -> bare);
        String schema = parts.size() > 1 ? parts.get(0) : defaultSchema;
        String bare = parts.get(parts.size() - 1);
        if (!sql.holds(
                "SELECT true FROM information_schema.routines" + PROCEDURE.formatted("routine", "routine"),
                schema,
                bare)) {
            throw Routine.missing(name);
        }
        return new Routine(
                name,
                Quote.name(schema, bare),
                sql.list(
                        "SELECT parameter_name, parameter_mode, dtd_identifier FROM information_schema.parameters"
                                + PROCEDURE.formatted("specific", "specific") + " ORDER BY ordinal_position",
                        MySqlLending::declared,
                        schema,
                        bare));
    }

    @Override
    public Answer call(Turn.Call call) throws SQLException {
        return ((Routine) call.procedure()).call(sql, call.arguments());
    }

    private void checkKeys(boolean on) throws SQLException {
        if (keysOn != on) {
            sql.execute("SET foreign_key_checks = " + (on ? 1 : 0));
            keysOn = on;
        }
    }

    private static Routine.Declared declared(ResultSet row) throws SQLException {
        NativeType own = NativeType.parse(row.getString(3));
        // The session's zone is UTC, and the driver would move an instant into the JVM's.
        ColumnType type = own.name().equals("timestamp")
                ? Types.of(NativeType.parse("datetime(" + own.size(0) + ")"))
                : Types.of(own);
        return new Routine.Declared(
                new Parameter(row.getString(1), Direction.valueOf(row.getString(2)), own.toString()),
                type,
                type.logical().jdbcCode());
    }
}
