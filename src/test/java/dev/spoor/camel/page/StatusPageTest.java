package dev.spoor.camel.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spoor.admin.Status.State;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.docs.FromDocs;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Web;
import java.io.IOException;
import java.io.StringReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusPageTest {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final Replication replication = Replication.between(source, target)
            .sourceOption("url", source.url() + "&password=hunter2")
            .sinkOption("password", "hunter2");

    @BeforeEach
    void fillSource() {
        source.sql("create table items(id int primary key, name text); insert into items values (1, 'tea')");
    }

    @Test
    void healthMetricsAndThePageFollowASubscriptionAndShowNoPassword() throws IOException {
        Web web = Pages.open(replication.start().context());
        replication.await(State.STREAMING);
        source.sql("insert into items values (2, 'cup'), (3, 'pot'); delete from items where id = 1");
        Await.until("the counts", () -> replication.status().changes() == 4);

        JsonNode health = web.get("/health").json();
        assertThat(health.path("status").asText()).isEqualTo("UP");
        assertThat(health.findValuesAsText("spoor.state")).containsExactly("streaming");
        String metrics = web.get("/metrics").body();
        assertThat(metrics)
                .contains(
                        sample("spoor_changes_total", "operation=\"copy\",", 1),
                        sample("spoor_changes_total", "operation=\"insert\",", 2),
                        sample("spoor_changes_total", "operation=\"update\",", 0),
                        sample("spoor_changes_total", "operation=\"delete\",", 1),
                        sample("spoor_state", "state=\"streaming\",", 1),
                        sample("spoor_state", "state=\"failed\",", 0),
                        "jvm_memory_used_bytes")
                .containsPattern("spoor_lag_seconds\\{.*} \\d")
                .containsPattern("spoor_log_held_bytes\\{.*} \\d");
        assertThatTheDocsNameRealMeters(metrics);

        target.sql("alter table items add constraint few check (id < 4)");
        source.sql("insert into items values (4, 'jug')");
        replication.awaitStop();

        assertThat(web.get("/health/ready").status()).isEqualTo(503);
        assertThat(web.get("/health/ready").json().findValuesAsText("message"))
                .singleElement()
                .asString()
                .contains("few");
        assertThat(web.get("/health/live").status()).isEqualTo(200);
        assertThat(HealthReport.readiness(replication.context(), false).body())
                .contains("failed")
                .doesNotContain("few");
        Await.until(
                "the meter", () -> web.get("/metrics").body().contains(sample("spoor_state", "state=\"failed\",", 1)));
        assertThat(web.get("/page.json").json().at("/detail/events/0/message").asText())
                .contains("few");
        Sampler sampler = new Sampler(new SpoorOperations(replication.context()));
        sampler.sample();
        assertThat(new PageData(replication.context(), sampler)
                        .of("", "", false)
                        .toString())
                .as("for another user")
                .contains("failed", replication.status().error().culprit().position())
                .doesNotContain("few", "(id)=(4)");
        for (String path : List.of("/page.json", "/health", "/health/live", "/metrics")) {
            assertThat(web.get(path).body()).isNotEmpty().doesNotContain("hunter2");
        }
    }

    @Test
    void oneThatStartsPausedIsReadyAndShowsItsPlaceButNotTheLastRunsCounts() {
        replication.mustCatchUp();
        replication.operate(operations -> operations.pause(null));
        source.sql("insert into items values (2, 'cup')");
        Web web = Pages.open(replication.start().context());
        replication.await(State.PAUSED);

        assertThat(web.get("/health").status()).isEqualTo(200);
        assertThat(web.get("/metrics").body())
                .contains(
                        sample("spoor_state", "state=\"paused\",", 1),
                        sample("spoor_changes_total", "operation=\"copy\",", 0))
                .containsPattern("spoor_lag_seconds\\{.*} \\d")
                .containsPattern("spoor_log_held_bytes\\{.*} [1-9]");
        Await.until("its place on the page", () -> {
            JsonNode line = web.get("/page.json").json().at("/subscriptions/0");
            return line.hasNonNull("position") && line.path("lagSeconds").asDouble() > 0;
        });
    }

    @Test
    void aTakenPortStopsNothingAndIsTakenOverOnceFree() throws IOException {
        StatusPage page;
        int port;
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = taken.getLocalPort();
            page = Pages.add(replication.start().context(), port);
            replication.awaitEqual(source, target);
            assertThat(page.address()).isEmpty();
        }
        assertThat(Pages.await(page).address()).hasPort(port).hasHost("127.0.0.1");

        replication.stop();
        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void anApplicationThatDoesNotAskGetsNoPage() {
        replication.start().await(State.STREAMING);

        assertThat(replication.context().hasService(StatusPage.class)).isNull();
        StatusPage.addTo(replication.context(), false);
        assertThat(replication.context().hasService(StatusPage.class))
                .as("when off by default")
                .isNull();
        Pages.add(replication.context(), 0);
        assertThat(replication.context().hasService(StatusPage.class)).isNotNull();
    }

    @Test
    void itOnlyReadsAndOnlyUnderItsOwnNames(@FromDocs(page = "monitoring", with = "spoor.page.names") String block)
            throws Exception {
        try (CamelContext context = contextWith(block.replace("0.0.0.0", "127.0.0.1"))) {
            context.start();
            Web web = Pages.open(context);

            assertThat(web.get("/").headers())
                    .contains("default-src 'none'", "frame-ancestors 'none'", "nosniff")
                    .doesNotContain("unsafe")
                    .doesNotContainIgnoringCase("access-control");
            for (String host : List.of("localhost:1234", "[::1]:80", "SPOOR1.example.com:8642")) {
                assertThat(web.ask("GET", "/page.json", host).status()).as(host).isEqualTo(200);
            }
            for (String host : List.of("other.example", "localhost.other.example", "127.0.0.1.other.example:80", "")) {
                assertThat(web.ask("GET", "/page.json", host).status()).as(host).isEqualTo(403);
                assertThat(web.ask("GET", "/metrics", host).body()).contains("spoor.page.names");
            }
            assertThat(web.ask("POST", "/", "localhost").status()).isEqualTo(405);
            assertThat(web.ask("HEAD", "/", "localhost"))
                    .matches(head -> head.status() == 200 && head.body().isEmpty());
            for (String path : List.of("/Requests.class", "/../page/page.js", "/page.js/")) {
                assertThat(web.get(path).status()).as(path).isEqualTo(404);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            127.0.0.1, 1, localhost,      false, ALL
            127.0.0.1, 2, localhost,      false, OUTLINE
            127.0.0.1, 3, localhost,      false, OUTLINE
            127.0.0.1, 4, localhost,      false, OUTLINE
            127.0.0.1, 2, localhost,      true,  ALL
            192.0.2.7, 1, 192.0.2.1:8642, false, FIGURES
            192.0.2.7, 1, localhost,      false, FIGURES
            192.0.2.7, 1, 192.0.2.1,      true,  ALL
            192.0.2.7, 1, ,               true,  NOTHING
            """)
    void othersGetLessUnlessThePageIsPublic(
            String peer, int peerPort, String host, boolean everyone, Admission admission, @TempDir Path folder)
            throws IOException {
        // Root runs Spoor. Port 1 is root's too, 2 is another user's, 3 is closed, and 4 is not listed.
        Path table = Files.writeString(folder.resolve("tcp"), """
                  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
                   0: 0100007F:21C2 0100007F:0001 01 00000000:00000000 00:00000000 00000000     0        0 11 1
                   1: 0100007F:0001 0100007F:21C2 01 00000000:00000000 00:00000000 00000000     0        0 12 1
                   2: 0100007F:21C2 0100007F:0002 01 00000000:00000000 00:00000000 00000000     0        0 13 1
                   3: 0100007F:0002 0100007F:21C2 01 00000000:00000000 00:00000000 00000000  1000        0 14 1
                   4: 0100007F:21C2 0100007F:0003 08 00000000:00000000 00:00000000 00000000     0        0 15 1
                   5: 0100007F:0003 0100007F:21C2 05 00000000:00000000 00:00000000 00000000     0        0 0 1
                """);
        SocketTable sockets = new SocketTable(List.of(table, folder.resolve("tcp6")));

        assertThat(Admission.of(
                        optionsOf("spoor.page.public=" + everyone),
                        sockets,
                        8642,
                        new InetSocketAddress(peer, peerPort),
                        host))
                .isEqualTo(admission);
    }

    @Test
    void aWrongPropertyNamesItsFix() {
        assertThatThrownBy(() -> optionsOf("spoor.page.prot=1")).hasMessageEndingWith("Did you mean spoor.page.port?");
        assertThatThrownBy(() -> optionsOf("spoor.page.port=65536")).hasMessageContaining("up to 65535");
        assertThatThrownBy(() -> optionsOf("spoor.page.enabled=no")).hasMessageContaining("true or false");
    }

    private static void assertThatTheDocsNameRealMeters(String metrics) throws IOException {
        List<String> real = all("(?m)^spoor_\\w+", metrics);
        String rules = Files.readString(Path.of("docs", "alerts.yml"));
        assertThat(all("spoor_\\w+", rules))
                .contains("spoor_lag_seconds", "spoor_log_held_bytes")
                .isSubsetOf(real);
        assertThat(all("\\w+", String.join(" ", all("(?<=state=~?\")[^\"]+", rules))))
                .contains("failed")
                .isSubsetOf(all("(?<=state=\")\\w+", metrics));
        assertThat(all("(?<=\\$labels\\.)\\w+", rules.replace("$labels.instance", "")))
                .isSubsetOf(all("\\w+(?==\")", metrics));
        assertThat(all("(?<=`)spoor_\\w+", Files.readString(Path.of("docs", "monitoring.md"))))
                .hasSameElementsAs(real);
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private String sample(String meter, String labels, double value) {
        return "%s{%ssubscription=\"%s\"} %s\n".formatted(meter, labels, source.name(), value);
    }

    private static PageOptions optionsOf(String properties) throws IOException {
        return PageOptions.of(contextWith(properties), true);
    }

    private static CamelContext contextWith(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        CamelContext context = new DefaultCamelContext();
        context.getPropertiesComponent().setInitialProperties(properties);
        return context;
    }
}
