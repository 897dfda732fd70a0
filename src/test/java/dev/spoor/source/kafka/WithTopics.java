package dev.spoor.source.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.admin.Event;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.testing.Database;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Unchecked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;

/** A source database, a prefix on the shared broker, and a target database. */
abstract class WithTopics {
    final Kafka kafka = Kafka.shared();
    final String prefix = kafka.prefix();
    final String items = prefix + ".public.items";

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    private final Producer<byte[], byte[]> producer = new KafkaProducer<>(
            Map.of("bootstrap.servers", kafka.brokers(), "linger.ms", 0, "metadata.max.age.ms", 100),
            new ByteArraySerializer(),
            new ByteArraySerializer());

    private final List<Replication> runs = new ArrayList<>();

    @AfterEach
    void stopAll() {
        runs.forEach(Replication::close);
    }

    Replication run(LambdaRouteBuilder routes) {
        Replication run = Replication.of(routes);
        runs.add(run);
        return run;
    }

    /** The options follow an ampersand each, here and below. */
    String topics(String options) {
        return "cdc-kafka:" + prefix + "?brokers=" + kafka.brokers() + "&heartbeatIntervalMs=200" + options;
    }

    Replication writer(String options) {
        return run(route -> route.from(Replication.from(source)).to(topics(options)));
    }

    Replication applier(String options) {
        return applier(options, "");
    }

    Replication applier(String options, String sinkOptions) {
        return run(route -> route.from(topics(options)).to(Replication.to(target) + sinkOptions));
    }

    void send(ProducerRecord<byte[], byte[]> record) {
        Unchecked.run(() -> producer.send(record).get());
    }

    /** With no partition, to that of the key. */
    void send(String topic, @Nullable Integer partition, @Nullable String key, @Nullable String value) {
        send(new ProducerRecord<>(topic, partition, bytesOf(key), bytesOf(value)));
    }

    /** To the table items, as Debezium's MySQL connector does without schemas. */
    void sendItem(String op, int id, String name) {
        String row = "{\"id\":%d,\"name\":\"%s\"}".formatted(id, name);
        send(
                items,
                null,
                "{\"id\":" + id + "}",
                envelope(op, op.equals("d") ? row : null, op.equals("d") ? null : row));
    }

    static String envelope(String op, @Nullable String before, @Nullable String after) {
        return """
                {"before":%s,"after":%s,"source":{"connector":"mysql","ts_ms":1,"db":"public","table":"items"},"op":"%s"}""".formatted(before, after, op);
    }

    void widen(String topic, int partitions) {
        Unchecked.run(() -> kafka.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get());
    }

    /** Removes records as retention does. */
    void trim(String topic, int partition, long before) {
        Unchecked.run(() -> kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(before)))
                .all()
                .get());
    }

    static List<String> noticesOf(Replication run) {
        return new SpoorOperations(run.context())
                .events().stream()
                        .filter(event -> event.kind().equals("notice"))
                        .map(Event::message)
                        .toList();
    }

    static byte @Nullable [] bytesOf(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }
}
