package dev.spoor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Looks for the password in all that each command prints, logs or keeps in state/. */
class PasswordsStayHiddenTest extends ByTheDocs {
    private static final List<String> COMMANDS = List.of(
            "check",
            "check --sql",
            "run --until-caught-up",
            "status",
            "status --json",
            "verify --json",
            "refresh orders",
            "skip 0/1",
            "skipped",
            "pause",
            "resume",
            "try nothing.jsonl",
            "trail info",
            "drop",
            "events");

    private final PrintStream realLog = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @AutoClose
    final ClosedPort nobody = new ClosedPort();

    @BeforeEach
    void takeTheLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void giveItBack() {
        System.setErr(realLog);
    }

    @Test
    void whereAllGoesWell() {
        properties("source.url=" + source.url() + "&password=hunter2\ncamel.component.cdc-jdbc.password=hunter2");
        route(SOURCE, SINK);

        assertHiddenBy(COMMANDS);
        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void whereNoServerAnswers() {
        properties("source.url=" + nobody.url() + "\ntarget.url=" + nobody.url());
        route(SOURCE, SINK);

        assertHiddenBy(COMMANDS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://spoor:hunter2@HOST/shop",
                "jdbc:postgresql://spoor:a/hunter2==@HOST/shop",
                "jdbc:postgresql://HOST/shop?password=%hunter2",
                "jdbc:postgresql://HOST/shop?sslpassword=hunter2&sslmode=none",
                "jdbc:postgresql://HOST/shop&password=hunter2",
                "host=HOST password=hunter2",
                "jdbc:mysql://HOST/shop?password=hunter2&sslMode=none",
                "jdbc:mariadb:wrong://HOST/shop?password=hunter2",
                "jdbc:mariadb:HOST/shop?password=hunter2",
                "jdbc:mariadb://address=(host=127.0.0.1)(password=hunter2)/shop",
                "jdbc:oracle:thin:spoor/hunter2@HOST/shop",
                "jdbc:oracle:thin:spoor/hunter2@//HOST/shop",
                "jdbc:oracle:thin:spoor/\"my hunter2\"@HOST/shop",
                "jdbc:sqlserver://HOST;pwd=hunter2",
                "jdbc:h2:nothing;PASSWORD=hunter2"
            })
    void inAWrongUrl(String written) {
        String url = written.replace("HOST", nobody.address());
        properties("target.url=" + url);
        route(SOURCE, SINK);
        assertHiddenBy(List.of("check", "status --json"));

        properties("source.url=" + url);
        route(SOURCE.replace("postgres", url.contains("postgres") ? "postgres" : "mysql"), SINK);
        assertHiddenBy(List.of("run --until-caught-up"));

        assertHidden(Call.spoor("init", home.folder().resolve("new"), "--from", url, "--to", url));
        assertHidden(Call.spoor("init", url));
        assertHidden(home.call("verify", url));
        assertHidden(home.call("drop", "--subscription", url));
        assertHidden(Call.spoor("check", "--home", url));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cdc-trail:t?serve=nowhere&token=hunter2",
                "cdc-trail:t?tokne=hunter2",
                "cdc-kafka:t?brokers=nowhere&saslPasword=hunter2",
                "cdc-jdbc:t?url=jdbc:postgresql://HOST/shop?password=a&hunter2",
                "cdc-jdbc:jdbc:postgresql://spoor:hunter2@HOST/shop",
                "cdc-jdbc:t?dataSource=jdbc:postgresql://HOST/shop?password=hunter2",
                "cdc-each:sftp://spoor:hunter2@HOST/in",
                "cdc-each:sql:select 1?dataSource=jdbc:postgresql://HOST/shop?password=hunter2",
                "cdc-each:direct:rows?password=hunter2",
                "cdc-exit:route:ftp://spoor:hunter2@HOST/in",
                "sftp://spoor:hunter2@HOST/in",
                "jdbc:postgresql://HOST/shop?password=hunter2",
                "sql:select 1?dataSource.password=hunter2"
            })
    void inAWrongStep(String uri) {
        route(SOURCE, "- to: {uri: \"" + uri.replace("HOST", nobody.address()) + "\"}\n");

        assertHiddenBy(List.of("check"));
    }

    private void assertHiddenBy(List<String> commands) {
        commands.forEach(command -> assertHidden(call(command, home.folder())));
        assertThat(home.files().stream()
                        .filter(name -> name.startsWith("state/"))
                        .map(home.folder()::resolve))
                .filteredOn(Files::isRegularFile)
                .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
    }

    private void assertHidden(Call call) {
        assertThat(call + log.toString(UTF_8)).doesNotContain("hunter2", "\tat ");
    }
}
