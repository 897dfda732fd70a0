package dev.spoor.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Await;
import dev.spoor.testing.DebeziumEngine;
import dev.spoor.testing.Replication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debezium's own engine writes the topics. */
class FromDebeziumTest extends WithTopics {
    private static final String LARGE = "(select string_agg(md5(g::text), '') from generate_series(1, 400) g)";

    @Test
    void everyTypeEndsEqualFromTheSnapshotAndFromTheLog() throws IOException {
        List<String> script = List.of(Files.readString(Path.of("src/test/resources/kafka/every-type.sql"))
                .split("-- rows", -1));
        source.sql(script.get(0) + script.get(1));
        kafka.createTopic(prefix + ".public.every_type", 3);
        try (DebeziumEngine debezium = engine(Map.of())) {
            debezium.awaitRecords(4);
            source.sql("update every_type set id = id + 10;" + script.get(1));
            source.sql("update every_type set c_int = 7; delete from every_type where id = 3");
            debezium.awaitRecords(4 + 12 + 4 + 8 + 2);
        }

        applier("").mustCatchUp();

        // Debezium names a type only roughly, so both sides are compared in the source's own types.
        List<String> columns = source.query("""
                select format('%I::text::%s', attname, format_type(atttypid, atttypmod)) from pg_attribute
                where attrelid = 'every_type'::regclass and attnum > 0
                  and attname not in ('c_bit', 'c_free', 'c_hstore', 'c_timetz', 'c_interval', 'c_varbit')""");
        target.sql(script.get(0).substring(0, script.get(0).indexOf("create table")));
        for (String column : columns) {
            String query = "select id, " + column + " from every_type order by 1";
            assertThat(target.query(query)).as(column).isEqualTo(source.query(query));
        }
        // These it sends as equal values in another form.
        String others = """
                select id, c_bit::int, trim_scale(c_free), c_hstore::jsonb,
                  c_timetz at time zone 'UTC', extract(epoch from c_interval), ltrim(c_varbit::text, '0')
                from every_type order by 1""";
        assertThat(target.query(others)).hasSize(7).isEqualTo(source.query(others));
    }

    @Test
    void largeValuesKeyChangesTruncatesAndRepeatsEndEqual() {
        source.sql("""
                create table items(id int primary key, n int not null default 5, t text, b bytea, j jsonb, a text[]);
                alter table items alter t set storage external, alter b set storage external,
                  alter j set storage external, alter a set storage external;
                insert into items(id) values (1), (2);
                create table notes(line text); alter table notes replica identity full; insert into notes values ('old')""");
        String notes = prefix + ".public.notes";
        kafka.createTopic(items, 2);
        kafka.createTopic(notes, 1);
        try (DebeziumEngine debezium = engine(Map.of("skipped.operations", "none"))) {
            debezium.awaitRecords(3);
            source.sql("insert into items select g, 0, x, x::bytea, to_jsonb(x), array[x] from " + LARGE
                    + " s(x), generate_series(3, 4) g");
            source.sql("update items set n = 1 where id > 2; delete from items where id = 4");
            source.sql("update items set id = 20 where id = 2");
            source.sql(
                    "truncate notes; insert into notes values ('a'), ('a'), ('b'); delete from notes where line = 'b'");
            source.sql("copy notes from program 'printf \"c\\nc\\nc\\n\"'");
            debezium.awaitRecords(3 + 2 + 4 + 3 + 6 + 3);
        }
        Replication applier = applier("");
        applier.mustCatchUp();
        assertThat(source.differencesFrom(target)).isEmpty();

        sendAgain(items, 0);
        sendAgain(notes, 3);
        sendAgain(notes, 7);

        assertThat(applier.mustCatchUp().changes()).isZero();
        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void whatDebeziumSendsAgainAfterItsOwnRestartIsDeliveredOnce(@TempDir Path folder) throws IOException {
        source.sql(
                "create table items(line text); alter table items replica identity full; insert into items values ('0')");
        kafka.createTopic(items, 1);
        Path offsets = folder.resolve("offsets");
        Map<String, String> settings = Map.of(
                "offset.storage", "org.apache.kafka.connect.storage.FileOffsetBackingStore",
                "offset.storage.file.filename", offsets.toString(),
                "offset.flush.interval.ms", "0",
                "lsn.flush.mode", "manual");
        try (DebeziumEngine debezium = engine(settings)) {
            debezium.awaitRecords(1);
            source.sql("insert into items values ('1')");
            debezium.awaitRecords(2);
        }
        byte[] early = Files.readAllBytes(offsets);
        source.sql("insert into items values ('2'), ('2'); insert into items values ('3')");
        try (DebeziumEngine debezium = engine(settings)) {
            debezium.awaitRecords(3);
        }
        Files.write(offsets, early);
        source.sql("insert into items values ('last')");
        try (DebeziumEngine debezium = engine(settings)) {
            debezium.awaitRecords(4);
            Await.until("the last row", () -> kafka.read(items).toString().contains("\"line\":\"last\""));
        }
        assertThat(kafka.read(items)).hasSizeGreaterThanOrEqualTo(9);

        applier("").mustCatchUp();

        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void withoutSchemasTheTypesMustBeDeclared() {
        String table =
                "create table items(id int primary key, price numeric(8, 2), day date, seen timestamp, tag bytea)";
        source.sql(table + "; insert into items values (1, 12.34, '2024-03-01', '2024-03-01 10:00:00.5', 'x')");
        target.sql(table);
        kafka.createTopic(items, 1);
        try (DebeziumEngine debezium =
                engine(Map.of("key.converter.schemas.enable", "false", "value.converter.schemas.enable", "false"))) {
            debezium.awaitRecords(1);
        }
        String types = "&columnTypes=RAW(items.price:numeric(8, 2), day:date, seen:timestamp%s)";

        assertThat(applier(types.formatted("")).mustStop()).contains("column tag", "would cut, round or change");

        applier(types.formatted(", tag:bytea")).mustCatchUp();
        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void aSnapshotThatBeginsAgainReplacesTheOneThatWasBrokenOff() {
        kafka.createTopic(items, 1);
        for (String row : List.of("first gone", "true a", "first a", "true a", "last b")) {
            String[] words = row.split(" ", -1);
            send(
                    items,
                    0,
                    null,
                    envelope("r", null, "{\"line\":\"" + words[1] + "\"}")
                            .replace("\"ts_ms\"", "\"snapshot\":\"" + words[0] + "\",\"ts_ms\""));
        }

        applier("").mustCatchUp();

        assertThat(target.query("table items")).containsExactlyInAnyOrder("a", "a", "b");
    }

    private DebeziumEngine engine(Map<String, String> settings) {
        return new DebeziumEngine(source, kafka, prefix, settings);
    }

    /** The records from the log, as another run of Debezium would send them. */
    private void sendAgain(String topic, long from) {
        for (ConsumerRecord<String, String> old : kafka.read(topic)) {
            if (old.offset() >= from
                    && old.headers().lastHeader("again") == null
                    && (old.value() == null || !old.value().contains("\"op\":\"r\""))) {
                var record = new ProducerRecord<>(topic, old.partition(), bytesOf(old.key()), bytesOf(old.value()));
                record.headers()
                        .add("__debezium.context.runId", bytesOf("run " + from))
                        .add("again", null);
                send(record);
            }
        }
    }
}
