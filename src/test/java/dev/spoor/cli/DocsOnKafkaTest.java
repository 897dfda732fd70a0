package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.docs.FromDocs;
import dev.spoor.testing.Await;
import dev.spoor.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;

class DocsOnKafkaTest extends ByTheDocs {
    private final Kafka kafka = Kafka.shared();

    /** The tests' broker has a login, but neither TLS nor SCRAM. */
    @Test
    void thereAndBack(
            @FromDocs(page = "cdc-kafka", with = "uri: cdc-kafka:shop") String sink,
            @FromDocs(page = "cdc-kafka", with = "sasl-username") String login,
            @FromDocs(page = "kafka-source", with = "from:") String applier,
            @FromDocs(page = "kafka-source", with = "unmarshal") String unmarshal)
            throws IOException {
        String debezium = kafka.prefix();
        String spoor = kafka.prefix();
        properties("kafka.brokers=" + kafka.saslBrokers() + "\nsecret.password=" + Kafka.PASSWORD
                + "\ncamel.component.kafka.auto-offset-reset=earliest\n"
                + login.replaceFirst("kafka1.*", kafka.saslBrokers())
                        .replace("SASL_SSL", "SASL_PLAINTEXT")
                        .replace("SCRAM_SHA_512", "PLAIN")
                        .replace("env:KAFKA_PASSWORD", "secret.password"));

        route(
                SOURCE,
                sink.replace(":shop", ":" + debezium)
                        + sink.replace(":shop", ":" + spoor).replace("partitions: 3", "format: spoor"));
        catchUp();
        home.with(
                "routes/route.yaml",
                "- route:\n"
                        + applier.replace(":shop", ":" + spoor)
                                .replace("groupId: warehouse", "groupId: " + spoor)
                                .indent(4));
        catchUp();
        assertThat(source.differencesFrom(target)).isEmpty();

        Files.delete(home.folder().resolve("routes/route.yaml"));
        javaRoute(unmarshal.replace(":shop", ":" + debezium));
        List<String> orders = new CopyOnWriteArrayList<>();
        try (HomeMain main = new HomeMain(new Home(home.folder()))) {
            main.bind("orders", (Processor)
                    exchange -> orders.add(exchange.getIn().getBody(String.class)));
            main.launch();
            Await.until(orders::toString, () -> orders.toString().contains("\"status\":\"paid\""));
        }
    }
}
