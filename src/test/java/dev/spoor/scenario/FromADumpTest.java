package dev.spoor.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.spoor.docs.FromDocs;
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
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recipes of docs/cut-over.md, with the databases' own programs. A doubled or a missed change would be a conflict. */
class FromADumpTest {
    /** pg_dump refuses a newer server, so this test runs the server that came with it. */
    private static final Path INSTALLED = Path.of(System.getProperty("postgres.bin", "/usr/lib/postgresql/15/bin"));

    private static final String BEFORE =
            "create table t(id serial primary key, n int); insert into t(n) values (1), (2)";
    private static final String AFTER = "insert into t(n) values (3); delete from t where n = 1";

    @Test
    void pgDump(
            @FromDocs(page = "cut-over", with = "$ psql") String session,
            @FromDocs(page = "cut-over", with = "pg_dump") String dump)
            throws Exception {
        assumeTrue(Files.exists(INSTALLED.resolve("initdb")), "PostgreSQL is not in " + INSTALLED);
        try (Postgres server = Postgres.of(PostgresBinaries.installedIn(INSTALLED), Map.of("fsync", "off"));
                Link link = Link.between(server, server)) {
            Database source = link.source();
            String name = "spoor_" + source.name();
            String access = " -h 127.0.0.1 -U postgres -p " + server.port() + " ";
            List<String> statements = session.lines()
                    .filter(line -> line.startsWith("shop=# "))
                    .map(line -> line.substring("shop=# ".length())
                            .replace("spoor_shop", name)
                            .replace("customers, orders", "t"))
                    .toList();
            source.sql(BEFORE + ";" + statements.get(0));
            try (Connection replication = DriverManager.getConnection(
                            source.url() + "&replication=database&preferQueryMode=simple&assumeMinServerVersion=14");
                    Statement statement = replication.createStatement();
                    ResultSet slot = statement.executeQuery(statements.get(1))) {
                slot.next();
                source.sql(AFTER);
                shell(dump.replaceFirst("(?<=--snapshot=)\\S+", slot.getString("snapshot_name"))
                        .replace(" shop", access + source.name())
                        .replace(
                                " warehouse",
                                " -v ON_ERROR_STOP=1" + access + link.target().name())
                        .replaceAll("pg_dump|psql", INSTALLED + "/$0"));
                goesOnFrom(slot.getString("consistent_point"), link);
            }
        }
    }

    @Test
    void mariaDbDump(@FromDocs(page = "cut-over", with = "mariadb-dump") String commands, @TempDir Path folder)
            throws Exception {
        try (Link link = Link.between(Engine.MARIADB, Engine.MARIADB)) {
            link.source().sql(BEFORE);
            String dump = shell("cd '" + folder + "'\n"
                    + commands.replaceAll("(?m)^mariadb\\S*", "$0 --no-defaults")
                            .replace(" shop ", accessTo(link.source()) + " ")
                            .replace(" warehouse", accessTo(link.target())));
            link.source().sql(AFTER);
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
        Process process = new ProcessBuilder("bash", "-eo", "pipefail", "-c", command)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
