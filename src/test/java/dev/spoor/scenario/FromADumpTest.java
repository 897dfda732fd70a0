package dev.spoor.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Link;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.PostgresBinaries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The recipes of docs/cut-over.md, with the databases' own programs. A doubled or a missed change would be a conflict. */
class FromADumpTest {
    /** pg_dump refuses a newer server, so this test runs the server that came with it. */
    private static final Path INSTALLED = Path.of(System.getProperty("postgres.bin", "/usr/lib/postgresql/15/bin"));

    private static final String BEFORE =
            "create table t(id serial primary key, n int); insert into t(n) values (1), (2)";
    private static final String AFTER = "insert into t(n) values (3); delete from t where n = 1";

    @Test
    void pgDump() throws Exception {
        assumeTrue(Files.exists(INSTALLED.resolve("initdb")), "PostgreSQL is not in " + INSTALLED);
        try (Postgres server = Postgres.of(PostgresBinaries.installedIn(INSTALLED), Map.of("fsync", "off"));
                Link link = Link.between(server, server)) {
            Database source = link.source();
            String name = "spoor_" + source.name();
            String access = " -h 127.0.0.1 -U postgres -p " + server.port() + " ";
            source.sql(BEFORE + "; create publication " + name + " for table t");
            try (Connection replication = DriverManager.getConnection(
                            source.url() + "&replication=database&preferQueryMode=simple&assumeMinServerVersion=14");
                    Statement statement = replication.createStatement();
                    ResultSet slot = statement.executeQuery(
                            "CREATE_REPLICATION_SLOT " + name + " LOGICAL pgoutput EXPORT_SNAPSHOT")) {
                slot.next();
                source.sql(AFTER);
                shell(INSTALLED + "/pg_dump --no-publications --snapshot=" + slot.getString("snapshot_name") + access
                        + source.name() + " | " + INSTALLED + "/psql -q -v ON_ERROR_STOP=1" + access
                        + link.target().name());
                goesOnFrom(slot.getString("consistent_point"), link);
            }
        }
    }

    @Test
    void mariaDbDump() throws Exception {
        try (Link link = Link.between(Engine.MARIADB, Engine.MARIADB)) {
            link.source().sql(BEFORE);
            String dump =
                    shell("mariadb-dump --no-defaults --single-transaction --master-data=2" + accessTo(link.source()));
            link.source().sql(AFTER);
            shell("mariadb --no-defaults" + accessTo(link.target()), dump);
            Matcher position = Pattern.compile("MASTER_LOG_FILE='(.+)', MASTER_LOG_POS=(\\d+)")
                    .matcher(dump);
            assertThat(position.find()).isTrue();

            goesOnFrom(position.group(1) + ":" + position.group(2), link);
        }
    }

    private static void goesOnFrom(String position, Link link) {
        assertThat(link.target().query("select n from t order by n")).containsExactly("1", "2");
        link.replication()
                .sourceOption("snapshot", "never")
                .sourceOption("startAt", position)
                .sinkOption("conflicts", "stop");
        link.mustEndEqual();
        assertThatThrownBy(() -> link.replication().refresh("t")).hasMessageContaining("snapshot=never");
        link.source().sql("insert into t(n) values (4)");
        link.mustEndEqual();

        link.replication().sourceOption("snapshot", "initial").withoutSourceOption("startAt");
        assertThat(link.replication().mustCatchUp().changes()).isZero();
        assertThat(link.replication().refresh("t")).contains("settled");
        link.mustEndEqual();
    }

    private static String accessTo(Database database) {
        return " -h 127.0.0.1 -u root -P " + database.server().port() + " " + database.name();
    }

    private static String shell(String command) throws IOException, InterruptedException {
        return shell(command, "");
    }

    private static String shell(String command, String input) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
                .redirectErrorStream(true)
                .start();
        try (var in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
