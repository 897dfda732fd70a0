package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.docs.FromDocs;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsOnRoutesTest extends ByTheDocs {
    @TempDir
    Path output;

    @Test
    void theFirstRoute(@FromDocs(page = "README", with = "- route:") String route) {
        source.sql("insert into orders values (8, '0000x')");
        home.with("routes/shop.yaml", route);

        catchUp();

        assertThat(target.query("table orders")).containsExactly("7|paid|19.90");
    }

    @Test
    void fromPostgresToPostgres(
            @FromDocs(page = "cdc-postgres", with = "from:") String from,
            @FromDocs(page = "scripts", with = "- to:") String filter,
            @FromDocs(page = "cdc-jdbc", with = "- to:") String sink,
            @FromDocs(page = "commands", with = "camel.component.cdc-postgres") String passwords) {
        source.sql(
                "create schema sales; create table sales.leads(id int primary key); insert into sales.leads values (1)");
        properties(withVariable("TARGET_PASSWORD", "secret", passwords));
        route(from, filter + sink);

        catchUp();

        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void toAnotherDatabase(@FromDocs(page = "other-targets", with = "- to:") String sink) throws SQLException {
        String url = "jdbc:h2:mem:archive";
        route(SOURCE, at("db.example", url, withVariable("TARGET_PASSWORD", "secret", sink)));

        try (Connection archive = DriverManager.getConnection(url, "spoor", "secret")) {
            catchUp();

            ResultSet orders = archive.createStatement().executeQuery("select * from orders");
            assertThat(orders.next()).isTrue();
            assertThat(orders.getString("status")).isEqualTo("paid");
        }
    }

    @Test
    void toAnyEndpoint(@FromDocs(page = "cdc-each", with = "- to:") String sinks) throws Exception {
        BrokerService broker = new BrokerService();
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.start();
        try {
            target.sql("create table seen(operation text, id int)");
            properties("""
                    camel.beans.reports=#class:org.postgresql.ds.PGSimpleDataSource
                    camel.beans.reports.url={{target.url}}
                    camel.beans.broker=#class:org.apache.activemq.ActiveMQConnectionFactory
                    camel.beans.broker.brokerURL=vm://localhost?create=false
                    """);
            route(SOURCE, sinks);
            writeToAFile("direct:rows");

            catchUp();

            assertThat(target.query("table seen")).containsExactly("insert|7");
            assertThat(broker.getDestination(new ActiveMQQueue("changes")).browse())
                    .hasSize(1);
            assertThat(written()).containsExactly("{id=7, status=paid, total=19.90}");
        } finally {
            broker.stop();
        }
    }

    @Test
    void withNoSink(
            @FromDocs(page = "routes", with = ".split(body())") String route,
            @FromDocs(page = "routes", with = "{\"operation\"") String json) {
        source.sql("alter table orders drop status");
        javaRoute(route.replace("\"log:changes\")", "\"log:changes\").to(\"direct:lines\")"));
        writeToAFile("direct:lines");
        catchUp();

        source.sql("update orders set total = total");
        catchUp();

        assertThat(written()).last().isEqualTo(json.strip());
    }

    @Test
    void asDataFormats(
            @FromDocs(page = "cdc-kafka", with = "dataformat:") String steps,
            @FromDocs(page = "cdc-kafka", with = "mysqlType") String canal,
            @FromDocs(page = "cdc-kafka", with = "{\"spoor\":1") String spoor)
            throws IOException {
        source.sql("drop table orders; create table t(id int primary key, v text); insert into t values (2, 'b')");
        route(SOURCE, """
                - multicast:
                    steps:
                      - pipeline:
                          steps:
                %s
                      - pipeline: {steps: [to: {uri: "dataformat:cdc-canal:marshal"}, to: {uri: "direct:lines"}]}
                      - pipeline: {steps: [to: {uri: "dataformat:cdc-spoor:marshal"}, to: {uri: "direct:lines"}]}
                """.formatted(
                        steps.replace("file:changes", "file:" + output).indent(12)));
        writeToAFile("direct:lines");
        catchUp();

        source.sql("update t set v = null");
        catchUp();
        assertThat(timeless(lastLineWith("\"op\":\"update\""))).isEqualTo(timeless(spoor));

        source.sql("update t set v = 'b'; alter table t replica identity full; update t set v = null");
        catchUp();

        assertThat(output.resolve("shop.jsonl"))
                .content()
                .contains("\"after\":{\"id\":2,\"v\":null}", "\"name\":\"shop\"");
        assertThat(timeless(lastLineWith("\"UPDATE\""))).isEqualTo(timeless(canal));
    }

    private void writeToAFile(String from) {
        home.with("routes/lines.yaml", """
                - from:
                    uri: %s
                    steps:
                      - convertBodyTo: {type: String}
                      - setBody: {simple: "${body}\\\\n"}
                      - to: {uri: "file:%s", parameters: {fileName: lines, fileExist: Append}}
                """.formatted(from, output));
    }

    private List<String> written() {
        return read(output.resolve("lines")).lines().toList();
    }

    private String lastLineWith(String text) {
        return written().stream()
                .filter(line -> line.contains(text))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static JsonNode timeless(String json) throws IOException {
        return ((ObjectNode) new ObjectMapper().readTree(json))
                .without(List.of("id", "es", "ts", "transaction", "position", "time"));
    }
}
