package dev.spoor.testing;

import io.debezium.embedded.async.ConvertingAsyncEngineBuilderFactory;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.Header;
import io.debezium.engine.format.JsonByteArray;
import io.debezium.engine.format.KeyValueHeaderChangeEventFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The real Debezium: its embedded engine reads a database, and a plain producer sends its records on. The topics must exist. */
public final class DebeziumEngine implements AutoCloseable {
    private final Producer<byte[], byte[]> producer;
    private final io.debezium.engine.DebeziumEngine<ChangeEvent<byte[], byte[]>> engine;
    private final Thread thread;
    private final AtomicLong sent = new AtomicLong();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    /** Starts it, with a first copy. The settings go on top of Debezium's defaults. */
    public DebeziumEngine(Database source, Kafka kafka, String prefix, Map<String, String> settings) {
        this(
                source.server().port(),
                source.name(),
                prefix,
                source.engine() == Engine.POSTGRES ? settings : forMySql(source, settings),
                Map.of("bootstrap.servers", kafka.brokers()));
    }

    public DebeziumEngine(
            int port,
            String database,
            String prefix,
            Map<String, String> settings,
            Map<String, Object> producerSettings) {
        Properties all = new Properties();
        all.put("name", prefix);
        all.put("topic.prefix", prefix);
        all.put("connector.class", "io.debezium.connector.postgresql.PostgresConnector");
        all.put("plugin.name", "pgoutput");
        all.put("slot.name", "debezium_" + database);
        all.put("database.hostname", "127.0.0.1");
        all.put("database.port", String.valueOf(port));
        all.put("database.user", "postgres");
        all.put("database.dbname", database);
        all.put("offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
        all.put("poll.interval.ms", "20");
        // Spoor marks the end of the log with a message, which Debezium would send to a topic.
        all.put("message.prefix.exclude.list", ".*");
        all.putAll(settings);
        producer = new KafkaProducer<>(producerSettings, new ByteArraySerializer(), new ByteArraySerializer());
        engine = io.debezium.engine.DebeziumEngine.create(
                        KeyValueHeaderChangeEventFormat.of(
                                JsonByteArray.class, JsonByteArray.class, JsonByteArray.class),
                        ConvertingAsyncEngineBuilderFactory.class.getName())
                .using(all)
                .using((succeeded, message, error) -> failure.compareAndSet(null, error))
                .notifying(this::send)
                .build();
        thread = new Thread(engine, "debezium");
        thread.start();
    }

    private static Map<String, String> forMySql(Database source, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(Map.of(
                "connector.class",
                "io.debezium.connector.mysql.MySqlConnector",
                "database.user",
                source.engine().superuser(),
                "database.server.id",
                "77",
                "database.include.list",
                source.name(),
                "database.connectionTimeZone",
                "UTC",
                "driver.forceConnectionTimeZoneToSession",
                "true",
                "include.schema.changes",
                "false",
                "schema.history.internal",
                "io.debezium.relational.history.MemorySchemaHistory",
                "schema.history.internal.store.only.captured.databases.ddl",
                "true"));
        all.putAll(settings);
        return all;
    }

    /** Waits until Kafka has this many records from it in all, tombstones included. */
    public void awaitRecords(long count) {
        Await.until(() -> count + " records from Debezium, not " + sent, () -> hasSent(count));
        producer.flush();
    }

    public boolean hasSent(long count) {
        if (failure.get() != null) {
            throw new AssertionError("Debezium failed", failure.get());
        }
        return sent.get() >= count;
    }

    @Override
    public void close() {
        try (producer) {
            if (thread.isAlive()) {
                Unchecked.run(engine::close);
                Unchecked.run(thread::join);
            }
        }
    }

    private void send(
            List<ChangeEvent<byte[], byte[]>> events,
            io.debezium.engine.DebeziumEngine.RecordCommitter<ChangeEvent<byte[], byte[]>> committer)
            throws InterruptedException {
        for (ChangeEvent<byte[], byte[]> event : events) {
            var record = new ProducerRecord<>(event.destination(), event.key(), event.value());
            for (Header<byte[]> header : event.<byte[]>headers()) {
                record.headers().add(header.getKey(), header.getValue());
            }
            var unused = producer.send(record, (written, error) -> {
                sent.incrementAndGet();
                failure.compareAndSet(null, error);
            });
            committer.markProcessed(event);
        }
        committer.markBatchFinished();
    }
}
