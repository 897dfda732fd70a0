package dev.spoor.sink.jdbc;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.sink.Placement;
import dev.spoor.sink.Procedure;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.Turn;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database sink as its exits see it. */
final class JdbcForExits implements SharedDatabase {
    private final JdbcSink sink;

    JdbcForExits(JdbcSink sink) {
        this.sink = sink;
    }

    @Override
    public String schemaOf(Table table) {
        return sink.withSession(session -> session.tables().schemaOf(table));
    }

    @Override
    public Placement placementOf(Table table) {
        return sink.withSession(session -> {
            TargetTable there = session.tables().describe(table);
            Shaping shaping = session.shaping();
            if (there == null || shaping.audits()) {
                return shaping.place(table.columns());
            }
            return shaping.place(Stream.concat(
                            there.columns().stream()
                                    .map(TargetTable.TargetColumn::column)
                                    .filter(column -> !shaping.adds(column.name())),
                            table.columns().stream().filter(column -> there.column(column.name()) == null))
                    .toList());
        });
    }

    @Override
    public boolean hasWritten(Table table) {
        return sink.withSession(session -> session.tables().wrote(table));
    }

    @Override
    public void createBy(String statement, Table table) {
        sink.withSession(session -> {
            session.tables().createBy(statement, table);
            return true;
        });
    }

    @Override
    public boolean emptiesForCopy(Table table, ExitRole exits) {
        return sink.withSession(
                session -> session.transaction().copies.foresee(session.mapping(table), sink.bookmark(), exits));
    }

    @Override
    public Optional<String> read(Table table, Row key, int column) {
        return sink.withSession(session -> {
            if (session.shaping().audits()) {
                return Optional.empty();
            }
            Row locator = session.shaping().row(key);
            return session.target()
                    .writes()
                    .read(session.mapping(table), locator, column + locator.size() - key.size());
        });
    }

    @Override
    public void guard() {
        sink.withSession(session -> {
            session.target().lending().guard();
            return true;
        });
    }

    @Override
    public boolean wouldCommit(String statement) {
        return sink.withSession(session -> session.target().lending().wouldCommit(statement));
    }

    @Override
    public Connection lend() {
        return sink.withSession(session -> {
            session.target().lending().lend();
            return session.target().sql().connection();
        });
    }

    @Override
    public State state() {
        return sink.withSession(session -> session.target().lending().state());
    }

    @Override
    public SpoorException explain(SQLException failure) {
        return sink.explain(failure);
    }

    @Override
    public Procedure procedure(String name) {
        return sink.withSession(session -> session.target().lending().procedure(name));
    }

    @Override
    public void write(List<Turn> turns) {
        sink.withSession(session -> {
            session.transaction().write(turns);
            return true;
        });
    }

    @Override
    public Map<Integer, @Nullable String> call(Turn.Call call) {
        return sink.withSession(session -> session.transaction().turns.call(call));
    }
}
