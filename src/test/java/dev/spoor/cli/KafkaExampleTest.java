package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** routes/examples/kafka.yaml, through the command. */
class KafkaExampleTest {
    private static final String EXAMPLE = Unchecked.get(() -> Files.readString(Path.of("routes/examples/kafka.yaml")));
    private static final String LOGIN = """
                          securityProtocol: SASL_PLAINTEXT
                          saslMechanism: PLAIN
                          saslJaasConfig: 'org.apache.kafka.common.security.plain.PlainLoginModule required %s;'
            """;

    private final Kafka kafka = Kafka.shared();

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final ScratchHome home = new ScratchHome();

    @Test
    void theShopGoesToKafka() throws IOException {
        source.sql(Files.readString(Path.of("src/main/resources/dev/spoor/cli/demo/shop.sql")));
        setUp(EXAMPLE, kafka.brokers(), "");

        home.call("check").assertDone();
        home.catchUp().assertDone();
        source.sql("update products set name = 'Gyokuro' where sku = 'TEA-1'");
        home.catchUp().assertDone();

        assertThat(kafka.read("shop.public.products"))
                .hasSize(Integer.parseInt(source.value("select count(*) + 1 from products")))
                .filteredOn(record -> record.value().contains("Gyokuro"))
                .singleElement()
                .matches(record -> record.key().endsWith("\"payload\":{\"sku\":\"TEA-1\"}}"));
        home.call("drop").assertDone().contains("Removed the bookmark of shop.");
    }

    @Test
    void aLoginPassesThroughAndNoMessageShowsItsPassword() {
        source.sql("create table t(id int primary key); insert into t values (1)");
        String prefix = kafka.prefix();
        String route = EXAMPLE.replace("cdc-kafka:shop", "cdc-kafka:" + prefix);

        for (String wrong : new String[] {"username=\"spoor\" password=\"hunter2\"", "password=\"a\" hunter2"}) {
            setUp(route + LOGIN.formatted(wrong), kafka.saslBrokers(), "");
            assertThat(home.call("check").assertStatus(1).toString())
                    .containsAnyOf("refuses the login", "saslJaasConfig is not")
                    .doesNotContain("hunter2");
        }

        setUp(
                route + LOGIN.formatted("username=\"spoor\" password=\"{{secret}}\""),
                kafka.saslBrokers(),
                "secret=" + Kafka.PASSWORD);
        home.catchUp().assertDone();
        source.sql("insert into t values (2)");
        setUp(route, kafka.saslBrokers(), """
                camel.component.kafka.security-protocol=SASL_PLAINTEXT
                camel.component.kafka.sasl-auth-type=PLAIN
                camel.component.kafka.sasl-username=spoor
                camel.component.kafka.sasl-password=""" + Kafka.PASSWORD);
        home.catchUp().assertDone();

        assertThat(kafka.read(prefix + ".public.t")).hasSize(2);
    }

    @Test
    void checkNamesABrokerThatDoesNotAnswer() throws IOException {
        source.sql("create table t(id int primary key)");
        try (ClosedPort port = new ClosedPort()) {
            setUp(EXAMPLE, port.address(), "camel.component.kafka.request-timeout-ms=300");

            assertThat(home.call("check").assertStatus(1).out())
                    .contains("Kafka at " + port.address() + " does not answer");
        }
    }

    private void setUp(String route, String brokers, String properties) {
        home.with("routes/kafka.yaml", route.replace("shop_to_kafka", source.name()))
                .with(
                        "application.properties",
                        "source.url=" + source.url() + "\nkafka.brokers=" + brokers + "\n" + properties);
    }
}
