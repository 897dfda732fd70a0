package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import dev.spoor.exit.EntryPoint;
import dev.spoor.exit.Exit;
import dev.spoor.exit.ExitTable;
import dev.spoor.exit.Hooks;
import dev.spoor.exit.TableHook;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an exit can and cannot do with the sink's connection. */
class SharedConnectionTest extends TwoDatabases {
    private interface Use {
        void with(Connection connection) throws Exception;
    }

    @BeforeEach
    void createTables() {
        source.sql("create table t(id int primary key)");
        target.sql("create table exit_log(id int unique)");
        replication.mustCatchUp();
        source.sql("insert into t select generate_series(1, 40)");
    }

    static Stream<Named<Use>> waysToEndTheTransaction() {
        return Stream.of(
                named("commit", Connection::commit),
                named("rollback", Connection::rollback),
                named("auto-commit", connection -> connection.setAutoCommit(true)),
                named(
                        "through a statement",
                        connection ->
                                connection.createStatement().getConnection().commit()),
                named(
                        "through a result",
                        connection -> connection
                                .createStatement()
                                .executeQuery("select 1")
                                .getStatement()
                                .getConnection()
                                .commit()),
                named(
                        "through metadata",
                        connection -> connection.getMetaData().getConnection().commit()),
                named(
                        "unwrapped",
                        connection -> connection.unwrap(Connection.class).commit()),
                named("COMMIT", connection -> execute(connection, " Commit")),
                named("COMMIT after a statement", connection -> execute(connection, "select 1; commit")),
                named("ROLLBACK after a statement", connection -> execute(connection, "select 1; rollback")));
    }

    @ParameterizedTest
    @MethodSource("waysToEndTheTransaction")
    void anExitCannotEndTheTransaction(Use use) {
        afterInsertOf(30, connection -> {
            execute(connection, "insert into exit_log values (1)");
            use.with(connection);
        });

        assertThat(replication.mustStop()).contains("bean:exit", "public.t", "(id)=(30)", "cannot commit or roll back");
        assertNothingStays();
    }

    @Test
    void aRollbackThatBeginsAnewIsFoundBeforeTheCommit() {
        afterInsertOf(30, connection -> execute(connection, "select 1; rollback and chain"));

        assertThat(replication.mustStop()).contains("cannot commit or roll back");
        assertNothingStays();
    }

    @Test
    void anExitCannotAlterATableThatIsBeingWritten() {
        afterInsertOf(30, connection -> execute(connection, "alter table t add flag boolean"));

        assertThat(replication.mustStop()).contains("an exit has altered", "public.t");
        assertNothingStays();
    }

    @Test
    void anErrorOfAnyKindNamesTheExit() {
        afterInsertOf(30, connection -> {
            throw new ServiceConfigurationError("no provider");
        });

        assertThat(replication.mustStop()).contains("bean:exit", "(id)=(30)", "no provider");
    }

    @Test
    void closingItDoesNothing() {
        afterInsertOf(30, connection -> {
            connection.close();
            execute(connection, "insert into exit_log select count(*) from t");
        });

        assertEqualAfterCatchingUp();
        assertThat(target.query("table exit_log")).containsExactly("30");
    }

    @Test
    void aFailureThatTheExitSwallowsStillStops() {
        afterInsertOf(
                30,
                connection -> assertThatThrownBy(() -> execute(connection, "select 1 / 0"))
                        .isInstanceOf(SQLException.class));

        assertThat(replication.mustStop()).contains("(id)=(30)", "savepoint", "division by zero");
        assertNothingStays();
    }

    @Test
    void aSavepointLetsItGoOn() {
        afterInsertOf(30, connection -> {
            Savepoint start = connection.setSavepoint();
            assertThatThrownBy(() -> execute(connection, "insert into exit_log values (1), (1)"))
                    .isInstanceOf(SQLException.class);
            connection.rollback(start);
            execute(connection, "insert into exit_log select count(*) from t");
        });

        assertEqualAfterCatchingUp();
        assertThat(target.query("table exit_log")).containsExactly("30");
    }

    @Test
    void aConflictInTheWritesThatItFlushesIsNotTheExitsToCatch() {
        target.sql("insert into t values (5)");
        afterInsertOf(
                30,
                connection -> assertThatThrownBy(() -> execute(connection, "select 1"))
                        .isInstanceOf(SQLException.class));

        assertThat(replication.mustStop()).contains("(id)=(5) exists already").doesNotContain("bean:exit");
    }

    @Test
    void whatItWroteOutlivesASetThatMeetsAConflict() {
        target.sql("insert into t values (35)");
        replication.sinkOption("conflicts", "sourceWins");
        exit(context -> table -> event -> {
            if (event.point() == EntryPoint.BEFORE_INSERT
                    && "1".equals(event.after().text(0))) {
                execute(context.connection(), "insert into exit_log values (1)");
            }
            return true;
        });

        assertEqualAfterCatchingUp();
        assertThat(target.query("table exit_log")).containsExactly("1");
    }

    @Test
    void aLostConnectionIsTriedAgainWithANewExit() {
        AtomicInteger tries = new AtomicInteger();
        afterInsertOf(30, connection -> {
            execute(connection, "insert into exit_log select count(*) from t");
            try {
                execute(
                        connection,
                        "select pg_terminate_backend(pg_backend_pid()) where " + (tries.incrementAndGet() == 1));
            } catch (SQLException failure) {
                throw new IllegalStateException("The cause is lost");
            }
        });

        assertEqualAfterCatchingUp();
        assertThat(tries).hasValue(2);
        assertThat(target.query("table exit_log")).containsExactly("30");
    }

    @Test
    void aStatementFromTheStartWorksInEachTransactionButNotAtTheEnd() {
        List<String> refusals = new ArrayList<>();
        exit(context -> {
            execute(context.connection(), "create table exit_made(rows int)");
            PreparedStatement count =
                    context.connection().prepareStatement("insert into exit_made select count(*) from t");
            return new Hooks() {
                @Override
                public TableHook hookFor(ExitTable table) {
                    return event -> event.point().isBefore() || count.executeUpdate() == 1;
                }

                @Override
                public void close() {
                    refusals.add(catchThrowable(count::executeUpdate).getMessage());
                }
            };
        });

        assertEqualAfterCatchingUp();
        assertThat(target.value("select count(distinct rows), max(rows) from exit_made"))
                .isEqualTo("40|40");
        assertThat(refusals).singleElement().asString().contains("only while");
    }

    private void afterInsertOf(int id, Use use) {
        exit(context -> table -> event -> {
            if (event.point() == EntryPoint.AFTER_INSERT
                    && Integer.toString(id).equals(event.after().text(0))) {
                use.with(context.connection());
            }
            return true;
        });
    }

    private void exit(Exit exit) {
        replication.bean("exit", exit).steps("cdc-exit:bean:exit");
    }

    private void assertNothingStays() {
        assertThat(target.value("select (select count(*) from t), (select count(*) from exit_log)"))
                .isEqualTo("0|0");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
