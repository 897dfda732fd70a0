package dev.spoor.benchmark;

import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.DebeziumEngine;
import dev.spoor.testing.Jvm;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Unchecked;
import java.util.Map;

/** Debezium's engine in a JVM of its own, with large batches, and a producer that has Spoor's settings but no transactions. */
final class DebeziumProcess implements AutoCloseable {
    private static final String DONE = "done";

    private final Database source;
    private final Kafka kafka;
    private final String prefix;

    /** Makes the slot that it will read from. */
    DebeziumProcess(Database source, Kafka kafka, String prefix) {
        this.source = source;
        this.kafka = kafka;
        this.prefix = prefix;
        source.sql("create publication dbz_publication for all tables");
        source.sql("select pg_create_logical_replication_slot('" + slot() + "', 'pgoutput')");
    }

    /** The seconds from its start until the broker has taken this many records. Its shutdown is not timed. */
    double drain(long records) {
        long start = System.nanoTime();
        Process process = Jvm.start(
                DebeziumProcess.class.getName(),
                String.valueOf(source.server().port()),
                source.name(),
                prefix,
                kafka.brokers(),
                String.valueOf(records));
        if (process.inputReader().lines().noneMatch(DONE::equals)) {
            throw new IllegalStateException("Debezium failed");
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        process.onExit().join();
        Await.until(
                "Debezium to let go of its slot",
                () -> source.holds("not exists (select from pg_replication_slots where active)"));
        // It keeps no offsets, so the slot says where the next run starts.
        source.sql("select pg_replication_slot_advance('" + slot() + "', pg_current_wal_lsn())");
        return seconds;
    }

    private String slot() {
        return "debezium_" + source.name();
    }

    @Override
    public void close() {
        source.sql("select pg_drop_replication_slot('" + slot() + "')");
    }

    public static void main(String[] arguments) {
        DebeziumEngine engine = new DebeziumEngine(
                Integer.parseInt(arguments[0]),
                arguments[1],
                arguments[2],
                Map.of("snapshot.mode", "no_data", "max.batch.size", "8192", "max.queue.size", "32768"),
                Map.of("bootstrap.servers", arguments[3], "compression.type", "lz4", "batch.size", 256 << 10));
        try {
            while (!engine.hasSent(Long.parseLong(arguments[4]))) {
                Unchecked.run(() -> Thread.sleep(10));
            }
            System.out.println(DONE);
        } catch (AssertionError failure) {
            System.err.println(failure.getCause());
        }
        Runtime.getRuntime().halt(0);
    }
}
