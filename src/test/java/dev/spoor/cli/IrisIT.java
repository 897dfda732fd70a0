package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.docs.FromDocs;
import dev.spoor.source.dstime.iris.Server;
import dev.spoor.source.dstime.iris.simulator.Simulator;
import dev.spoor.source.dstime.iris.simulator.SimulatorDriver;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The walk through docs/iris.md: bin/spoor and the shipped route, from the simulator into PostgreSQL. */
class IrisIT {
    private static final String PATIENTS = "select * from \"Demo\".\"Patient\" order by 1";
    private static final Path TEST_CLASSES = Path.of("target", "test-classes");

    private final Simulator simulator = new Simulator();
    private final Server iris = Server.of(simulator);
    private final Database target = Postgres.target().createDatabase();
    private final ScratchHome home = new ScratchHome();

    @AfterEach
    void closeAll() {
        home.close();
        target.close();
        simulator.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"consume", "keep"})
    void demoPatientReachesPostgresMasked(
            String markers,
            @FromDocs(page = "iris", with = "CREATE TABLE") String table,
            @FromDocs(page = "iris", with = "source.url") String properties,
            @FromDocs(page = "iris", with = "spoor check") String check,
            @FromDocs(page = "iris", with = "INSERT INTO") String changes)
            throws IOException {
        iris.sql(table);
        writeHome(properties + "source.markers=" + markers);
        supplyDriver();
        for (int round = 0; round < 2; round++) {
            iris.script(ByTheDocs.call(check, home.folder()).assertStatus(1).out());
        }
        home.call("check").assertDone().contains("No findings");

        try (Launched run = new Launched(Map.of(), Launched.LAUNCHER, "run", "--home", home.folder())) {
            iris.sql(changes.lines().limit(2).toArray(String[]::new));
            awaitPatients(run, "1|100|Z****|San", "2|200|L*|Si");
            iris.sql(changes.lines().skip(2).toArray(String[]::new));
            simulator.moveClock(1);
            awaitPatients(run, "1|100|Z****|Sanfeng");

            assertThat(run.terminate().assertStatus(0).err()).doesNotContain("ERROR", "Zhang", Simulator.PASSWORD);
        }

        iris.sql(
                "INSERT INTO Demo.Patient (EMPNUM, NAMELAST, NAMEFIRST) VALUES (300, '欧阳', '修')",
                "DELETE FROM Demo.Patient WHERE EMPNUM = 100");
        launchToCatchUp().assertStatus(0);
        assertThat(target.query(PATIENTS)).containsExactly("3|300|欧*|修");
        assertThat(simulator.subscripts("^OBJ.DSTIME", "Demo.Patient")).hasSize(markers.equals("keep") ? 2 : 1);

        if (markers.equals("consume")) {
            iris.sql("TRUNCATE TABLE Demo.Patient");
            home.catchUp().assertStatus(0);
            assertThat(target.query(PATIENTS)).isEmpty();
            assertThat(home.folder().resolve("state/events.jsonl")).content().contains("Demo.Patient has lost markers");
        }
    }

    @Test
    void aMissingDriverIsNamed(@FromDocs(page = "iris", with = "source.url") String properties) throws IOException {
        writeHome(properties);

        assertThat(launchToCatchUp().assertStatus(2).err())
                .contains("com.intersystems.jdbc.IRISDriver is missing", "processors/lib/")
                .doesNotContain("\tat ");
    }

    private void awaitPatients(Launched run, String... rows) {
        Await.until(
                () -> List.of(rows) + " after " + run.err(),
                () -> target.holds("to_regclass('\"Demo\".\"Patient\"') is not null")
                        && target.query(PATIENTS).equals(List.of(rows)));
    }

    private Call launchToCatchUp() {
        return Launched.call(Map.of(), Launched.LAUNCHER, "run", "--until-caught-up", "--home", home.folder());
    }

    private void writeHome(String properties) throws IOException {
        String url = "jdbc:IRIS://127.0.0.1:" + simulator.listen() + "/" + simulator.namespace();
        String local = ByTheDocs.at("iris1", url, ByTheDocs.at("db2", target.url(), properties));
        home.with("routes/iris.yaml", Files.readString(Path.of("routes", "examples", "iris.yaml")))
                .with("application.properties", ByTheDocs.withVariable("IRIS_PASSWORD", Simulator.PASSWORD, local));
    }

    /** The simulator's driver in a jar, under the real one's name. It has no service entry. */
    private void supplyDriver() throws IOException {
        String source = "driver/IRISDriver.java";
        home.with(
                source,
                "package com.intersystems.jdbc; public class IRISDriver extends " + SimulatorDriver.class.getName()
                        + " {}");
        Path compiled = home.folder().resolve(source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-nowarn", "-cp", TEST_CLASSES.toString(), compiled.toString()))
                .isZero();
        Path lib = Files.createDirectories(home.folder().resolve("processors/lib"));
        String folder = Simulator.class.getPackageName().replace('.', '/');
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(lib.resolve("driver.jar")));
                Stream<Path> classes = Files.list(TEST_CLASSES.resolve(folder))) {
            jar.putNextEntry(new JarEntry("com/intersystems/jdbc/IRISDriver.class"));
            Files.copy(compiled.resolveSibling("IRISDriver.class"), jar);
            for (Path file : classes.toList()) {
                jar.putNextEntry(new JarEntry(folder + "/" + file.getFileName()));
                Files.copy(file, jar);
            }
        }
    }
}
