package dev.spoor.cli;

import static dev.spoor.cli.Call.spoor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Engine;
import dev.spoor.testing.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitTest extends BetweenDatabases {
    @Test
    void theNewHomePassesTheCheckAndReplicates() throws IOException {
        Path folder = home.folder().resolve("new/My Shop");

        spoor("init", folder, "--from", source.url() + "&tcpNoDelay=true", "--to", target.url())
                .assertDone()
                .contains("spoor run --home '" + folder + "'");

        assertThat(Files.getPosixFilePermissions(folder.resolve("application.properties")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        spoor("check", "--home", folder).assertDone().contains("Ready to run: my_shop.");
        spoor("run", "--home", folder, "--until-caught-up").assertDone();
        assertEqualSides();
    }

    @Test
    void aHomeFromMySqlToMariaDbPassesTheCheckAndReplicates() {
        try (Link link = Link.between(Engine.MYSQL, Engine.MARIADB)) {
            link.source().sql("create table items(id int primary key, name text); insert into items values (1, '茶')");
            String from = link.source().url();
            String same = from.replace("jdbc:mysql:", "jdbc:mariadb:");
            home.call("init", "--from", from, "--to", same).assertRefused().contains("the same database");
            home.call("init", "--from", from, "--to", target.url(), "--dstime")
                    .assertRefused()
                    .contains("no markers");

            home.call("init", "--from", from, "--to", link.target().url()).assertDone();
            home.call("check").assertDone();
            home.catchUp().assertDone();

            assertThat(link.source().differencesFrom(link.target())).isEmpty();
        }
    }

    @Test
    void anIrisUrlImpliesPolling() {
        Path folder = home.folder().resolve("ward");

        spoor("init", folder, "--from", "jdbc:IRIS://db:1972/USER", "--to", target.url())
                .assertDone();

        assertThat(folder.resolve("routes/ward.yaml")).content().contains("uri: cdc-dstime:ward");
    }

    @ParameterizedTest
    @CsvSource({"application.properties", "routes/mine.yaml"})
    void nothingIsOverwritten(String file) {
        var before = home.with(file, "mine").files();

        home.call("init", "--from", source.url(), "--to", target.url())
                .assertRefused()
                .contains("is a home already");

        assertThat(home.files()).isEqualTo(before);
        assertThat(home.folder().resolve(file)).hasContent("mine");
    }

    @Test
    void aFileInTheWayIsNamed() {
        Path file = home.with("taken", "").folder().resolve("taken");

        spoor("init", file, "--from", source.url(), "--to", target.url())
                .assertRefused()
                .contains("Cannot create " + file);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://me:hunter2@db/shop                    | --from is not a JDBC URL. Write it as jdbc:
            jdbc:postgresql://me:hunter2@db/shop             | --from is malformed.
            jdbc:postgresql://me:hunter2@db:5432/shop        | --from is malformed.
            jdbc:postgresql://db:port/shop?password=hunter2  | --from is malformed.
            jdbc:postgresql://db/shop?password=hunter2%      | with %25 for a %
            jdbc:postgresql://db:5432/other?password=hunter2 | --from and --to name the same database.
            jdbc:mysql://me:hunter2@db/shop                  | --from is malformed. Write it as jdbc:mysql://HOST
            jdbc:mariadb://db:port/shop?password=hunter2     | --from is malformed. Write it as jdbc:mariadb://HOST
            jdbc:mariadb://db?password=hunter2               | --from names no database.
            jdbc:oracle:thin:me/hunter2@db:1521/shop         | --from names a database that Spoor cannot read.
            """)
    void aWrongUrlWritesNothing(String url, String message) {
        home.call("init", "--from", url, "--to", "jdbc:postgresql://db/other")
                .assertRefused()
                .contains(message)
                .doesNotContain("hunter2");

        assertThat(home.folder()).isEmptyDirectory();
    }
}
