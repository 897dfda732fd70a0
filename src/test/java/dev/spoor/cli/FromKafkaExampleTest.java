package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** routes/examples/from-kafka.yaml, through the command, on what kafka.yaml has written. */
class FromKafkaExampleTest {
    private final Kafka kafka = Kafka.shared();
    private final String prefix = kafka.prefix();

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final ScratchHome writer = new ScratchHome();

    @AutoClose
    final ScratchHome applier = new ScratchHome();

    @Test
    void theShopComesFromKafka() throws IOException {
        source.sql(Files.readString(Path.of("src/main/resources/dev/spoor/cli/demo/shop.sql")));
        setUp(writer, "kafka.yaml");
        setUp(applier, "from-kafka.yaml");
        applier.catchUp().assertStatus(2);

        writer.catchUp().assertDone();
        applier.call("check").assertDone();
        applier.catchUp().assertDone();
        source.sql("update products set name = 'Gyokuro' where sku = 'TEA-1'");
        writer.catchUp().assertDone();
        applier.catchUp().assertDone();

        assertThat(source.differencesFrom(target)).isEmpty();
        applier.call("drop").assertDone().contains("Removed the consumer group warehouse.");
    }

    private void setUp(ScratchHome home, String example) throws IOException {
        String route = Files.readString(Path.of("routes/examples", example))
                .replace("cdc-kafka:shop", "cdc-kafka:" + prefix)
                .replace("shop_to_kafka", source.name());
        home.with("routes/" + example, route)
                .with(
                        "application.properties",
                        "source.url=" + source.url() + "\ntarget.url=" + target.url() + "\nkafka.brokers="
                                + kafka.brokers());
    }
}
