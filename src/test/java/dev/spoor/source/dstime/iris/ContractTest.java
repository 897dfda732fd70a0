package dev.spoor.source.dstime.iris;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.Finding;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.source.dstime.DstimeOptions.Keep;
import dev.spoor.source.dstime.iris.simulator.Simulator;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What Spoor needs of IRIS, tested through SQL alone. It runs on the simulator, or with {@code -Diris.url} on a real
 * server: see docs/iris.md. It makes and drops the table SpoorTest.Patient, so give it a server for trials.
 */
class ContractTest {
    private static final String TABLE = "SpoorTest.Patient";
    private static final String AUTO = "%CLASSPARAMETER DSTIME = 'AUTO', ";
    private static final String INTERVAL = "%CLASSPARAMETER DSINTERVAL = 1, ";

    private final Simulator simulator = new Simulator();
    private final Server server = new Server(
            System.getProperty("iris.url", simulator.url()),
            System.getProperty("iris.user", Simulator.ADMINISTRATOR),
            System.getenv().getOrDefault("IRIS_PASSWORD", Simulator.PASSWORD));
    private final Sql application = server.connect();
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();

    enum Mode {
        CONSUME(AUTO, null),
        CONSUME_WITH_INTERVAL(AUTO + INTERVAL, null),
        KEEP(AUTO + INTERVAL, Duration.ofMinutes(1));

        private final String parameters;
        private final @Nullable Duration lookBack;

        Mode(String parameters, @Nullable Duration lookBack) {
            this.parameters = parameters;
            this.lookBack = lookBack;
        }
    }

    @AfterEach
    void cleanUp() throws SQLException {
        application.connection().close();
        cleanUps.forEach(Runnable::run);
        simulator.close();
    }

    @ParameterizedTest
    @EnumSource
    void copiesAndThenGivesTheLatestStateOfEachMarkedRow(Mode mode) {
        Pipeline pipeline = patients(mode, 3);
        assertThat(pipeline.values(TABLE, "Name")).containsExactly("1=p1", "2=p2", "3=p3");

        write(
                "UPDATE SpoorTest.Patient SET Name = 'first' WHERE Num = 1",
                "UPDATE SpoorTest.Patient SET Name = '张三' WHERE Num = 1",
                "DELETE FROM SpoorTest.Patient WHERE Num = 2",
                "INSERT INTO SpoorTest.Patient (Num, Name) VALUES (4, 'p4')");
        pipeline.history().clear();
        pipeline.catchUp();

        assertThat(pipeline.values(TABLE, "Name")).containsExactly("1=张三", "3=p3", "4=p4");
        assertThat(pipeline.copies()).isOne();
        assertThat(pipeline.history().stream()
                        .map(change -> change.operation() + " " + change.row().text(0)))
                .contains("UPDATE 1", "DELETE 2", "INSERT 4");
        assertThat(pipeline.check()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = "KEEP", mode = EnumSource.Mode.EXCLUDE)
    void removesWhatWasDeliveredAndLeavesTheCanary(Mode mode) throws SQLException {
        Pipeline pipeline = patients(mode, 250);
        write("UPDATE SpoorTest.Patient SET Name = 'all'");
        pipeline.catchUp();
        pipeline.history().clear();
        pipeline.catchUp();

        assertThat(pipeline.values(TABLE, "Name")).hasSize(250).allMatch(row -> row.endsWith("=all"));
        assertThat(pipeline.history()).isEmpty();
        assertThat(markers()).containsExactly("||spoor");

        pipeline.drop();
        assertThat(markers()).isEmpty();
    }

    @Test
    void keptMarkersStay() throws SQLException {
        Pipeline pipeline = patients(Mode.KEEP, 250);
        write("UPDATE SpoorTest.Patient SET Name = 'all'");
        pipeline.catchUp();

        assertThat(pipeline.values(TABLE, "Name")).hasSize(250).allMatch(row -> row.endsWith("=all"));
        assertThat(Set.copyOf(markers())).isEqualTo(pipeline.rows(TABLE).keySet());
    }

    @ParameterizedTest
    @EnumSource
    void aRowThatAnOpenTransactionHoldsStaysPendingAndDelaysNoOther(Mode mode) {
        Pipeline pipeline = patients(mode, 3);
        write("START TRANSACTION", "UPDATE SpoorTest.Patient SET Name = 'open' WHERE %ID = 1");
        server.sql("UPDATE SpoorTest.Patient SET Name = 'done' WHERE %ID = 3");
        List<String> meanwhile = new ArrayList<>();
        pipeline.whileWaiting(() -> {
            meanwhile.addAll(pipeline.values(TABLE, "Name"));
            write("COMMIT");
        });

        pipeline.catchUp();

        assertThat(meanwhile).containsExactly("1=p1", "2=p2", "3=done");
        assertThat(pipeline.values(TABLE, "Name")).containsExactly("1=open", "2=p2", "3=done");
    }

    @ParameterizedTest
    @EnumSource(names = "KEEP", mode = EnumSource.Mode.EXCLUDE)
    void nothingOfATransactionThatRollsBackArrives(Mode mode) {
        Pipeline pipeline = patients(mode, 2);
        write(
                "START TRANSACTION",
                "UPDATE SpoorTest.Patient SET Name = 'never' WHERE %ID = 1",
                "DELETE FROM SpoorTest.Patient WHERE %ID = 2",
                "INSERT INTO SpoorTest.Patient (Num, Name) VALUES (3, 'never')");
        pipeline.whileWaiting(() -> write("ROLLBACK"));

        pipeline.catchUp();

        assertThat(pipeline.values(TABLE, "Name")).containsExactly("1=p1", "2=p2");
        assertThat(pipeline.history())
                .noneMatch(change -> Pipeline.valuesOf(change).containsValue("never"))
                .noneMatch(change -> change.operation() == Operation.DELETE
                        && "2".equals(change.row().text(0)));
    }

    @ParameterizedTest
    @EnumSource
    void aCopyGetsARowThatWasBusy(Mode mode) {
        Pipeline pipeline = create(mode, "Num INT, Name VARCHAR(30)");
        insert(2);
        write("START TRANSACTION", "UPDATE SpoorTest.Patient SET Name = 'never' WHERE %ID = 1");
        pipeline.whileWaiting(() -> write("ROLLBACK"));

        pipeline.catchUp();

        assertThat(pipeline.values(TABLE, "Name")).containsExactly("1=p1", "2=p2");
    }

    @ParameterizedTest
    @EnumSource
    void compoundIdsArriveAsText(Mode mode) {
        write("SET OPTION PKEY_IS_IDKEY = TRUE");
        cleanUps.add(() -> server.sql("SET OPTION PKEY_IS_IDKEY = FALSE"));
        Pipeline pipeline = create(
                mode,
                "Ward VARCHAR(9) NOT NULL, Bed VARCHAR(9) NOT NULL, Name VARCHAR(9), CONSTRAINT Place PRIMARY KEY (Ward, Bed)");
        pipeline.catchUp();

        for (String place : List.of("'A', '7'", "'A', '007'", "'内科', 'o''b, c'")) {
            write("INSERT INTO SpoorTest.Patient (Ward, Bed, Name) VALUES (" + place + ", 'x')");
        }
        pipeline.catchUp();
        assertThat(pipeline.rows(TABLE)).containsOnlyKeys("A||7", "A||007", "内科||o'b, c");

        write("DELETE FROM SpoorTest.Patient WHERE Bed = '007'", "DELETE FROM SpoorTest.Patient WHERE Ward = '内科'");
        pipeline.catchUp();
        assertThat(pipeline.rows(TABLE)).containsOnlyKeys("A||7");
        assertThat(pipeline.copies()).isOne();
        assertThat(pipeline.check()).isEmpty();
    }

    @Test
    void valuesArriveInSpoorsForm() throws SQLException {
        Pipeline pipeline = create(
                Mode.CONSUME,
                "Flag BIT, Tiny TINYINT, Big BIGINT, Price NUMERIC(12,2), Ratio DOUBLE, Blank VARCHAR(9), Nothing VARCHAR(9),"
                        + " Essay LONGVARCHAR, Bytes VARBINARY(9), Born DATE, Alarm TIME, Seen TIMESTAMP");
        application.update(
                "INSERT INTO SpoorTest.Patient (Flag, Tiny, Big, Price, Ratio, Blank, Nothing, Essay, Bytes, Born, Alarm,"
                        + " Seen) VALUES (1, -128, 9223372036854775807, 0.50, 0.1, '', NULL, ?, ?, ?, ?, ?)",
                "长".repeat(40_000),
                new byte[] {0, -1, 10},
                "1841-01-01",
                "23:59:59",
                "2026-03-29 02:30:00.120");

        pipeline.catchUp();

        assertThat(requireNonNull(pipeline.rows(TABLE).get("1")).values())
                .containsExactly(
                        "1",
                        "t",
                        "-128",
                        "9223372036854775807",
                        "0.50",
                        "0.1",
                        "",
                        null,
                        "长".repeat(40_000),
                        "\\x00ff0a",
                        "1841-01-01",
                        "23:59:59",
                        "2026-03-29 02:30:00.12");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 20})
    void aTruncateReachesTheTarget(int rowsInsertedAfter) {
        Pipeline pipeline = patients(Mode.CONSUME, 30);

        write("TRUNCATE TABLE SpoorTest.Patient");
        insert(rowsInsertedAfter);
        pipeline.catchUp();

        assertThat(pipeline.rows(TABLE)).hasSize(rowsInsertedAfter);
    }

    @Test
    void deletingEveryRowNeedsNoNewCopy() {
        Pipeline pipeline = patients(Mode.CONSUME, 30);

        write("DELETE FROM SpoorTest.Patient");
        pipeline.catchUp();

        assertThat(pipeline.rows(TABLE)).isEmpty();
        assertThat(pipeline.copies()).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kill ^OBJ.DSTIME(\"SpoorTest.Patient\")",
                "kill ^OBJ.DSTIME(\"SpoorTest.Patient\", 0)",
                "do $classmethod(\"SpoorTest.Patient\", \"%KillExtent\")"
            })
    void theCanaryShowsThatMarkersAreGone(String objectScript) throws SQLException {
        Pipeline pipeline = patients(Mode.CONSUME, 2);
        write("UPDATE SpoorTest.Patient SET Name = 'unseen'");

        runOnServer(objectScript);
        pipeline.catchUp();

        assertThat(pipeline.values(TABLE, "Name"))
                .isEqualTo(application.list(
                        "SELECT %ID, Name FROM SpoorTest.Patient", row -> row.getString(1) + "=" + row.getString(2)));
        assertThat(pipeline.notices()).singleElement().asString().contains(TABLE + " has lost markers");
    }

    @Test
    void aSecondInstanceWaitsAndASecondSubscriptionIsRefused() {
        Pipeline pipeline = patients(Mode.CONSUME_WITH_INTERVAL, 1);

        pipeline.attempt(running -> assertThatThrownBy(() -> pipeline.source().open())
                .isInstanceOfSatisfying(
                        SpoorException.class, held -> assertThat(held.kind()).isEqualTo(SpoorException.Kind.HELD)));
        assertThatThrownBy(server.pipeline("other", TABLE, null)::catchUp)
                .hasMessageContaining("The subscription contract already takes the markers of the class " + TABLE);
        assertThatThrownBy(server.pipeline("other", TABLE, Server.KEEP)::catchUp)
                .hasMessageContaining("A subscription with markers=consume removes the markers of " + TABLE);
    }

    private Pipeline patients(Mode mode, int rows) {
        Pipeline pipeline = create(mode, "Num INT, Name VARCHAR(30)");
        insert(rows);
        pipeline.catchUp();
        return pipeline;
    }

    private Pipeline create(Mode mode, String columns) {
        write("CREATE TABLE SpoorTest.Patient (" + mode.parameters + columns + ")");
        Pipeline pipeline = server.pipeline(
                "contract", TABLE, mode.lookBack == null ? null : new Keep(mode.lookBack, Duration.ZERO));
        cleanUps.add(() -> {
            pipeline.drop();
            server.sql("DROP TABLE SpoorTest.Patient");
            runOnServer("kill ^OBJ.DSTIME(\"SpoorTest.Patient\")");
        });
        pipeline.check().stream().map(Finding::sql).filter(Objects::nonNull).forEach(server::script);
        return pipeline;
    }

    private void insert(int rows) {
        for (int row = 1; row <= rows; row++) {
            write("INSERT INTO SpoorTest.Patient (Num, Name) VALUES (" + row + ", 'p" + row + "')");
        }
    }

    private void write(String... statements) {
        Server.run(application, statements);
    }

    private List<String> markers() throws SQLException {
        return application.list("SELECT " + KeepingStore.OF_CLASS, row -> row.getString(1), TABLE);
    }

    private void runOnServer(String objectScript) {
        server.sql(
                "CREATE FUNCTION SpoorTest.once() RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT {\n " + objectScript
                        + "\n quit 1\n}",
                "SELECT SpoorTest.once()",
                "DROP FUNCTION SpoorTest.once");
    }
}
