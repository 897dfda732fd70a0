package dev.spoor.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spoor.testing.Database;
import dev.spoor.testing.DebeziumEngine;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.connect.json.JsonConverter;
import org.junit.jupiter.api.Test;

/** Debezium's engine and Spoor read the same changes. Each difference here is in the list of docs/cdc-kafka.md. */
class LikeDebeziumTest extends ToKafka {
    private static final String EVERY_TYPE =
            Unchecked.get(() -> Files.readString(Path.of("src/test/resources/kafka/every-type.sql")));

    /** These say who read the change, when, and at which record of the log. */
    private static final String OF_THE_READING =
            "/payload/(ts_.s|source/(version|lsn|sequence|pos|row|server_id|thread))";

    /** A copied row also has the time and the transaction of the copy, and Debezium marks the first and the last. */
    private static final String OF_THE_COPY = "/payload/source/(ts_.s|txId|snapshot)";

    private static final String TABLES = """
            create table keyed(name text, amount numeric, made timestamptz, n int not null, t text not null,
              d date not null, m numeric(5, 2) not null, z timestamptz not null, a int[] not null, v tsvector,
              g int generated always as (n + 1) stored, primary key (name, amount, made));
            create table large(id int primary key, n int, t text, b bytea, j jsonb, a text[], i int[], h hstore);
            alter table large alter t set storage external, alter b set storage external, alter j set storage external,
              alter a set storage external, alter i set storage external, alter h set storage external;
            create table "no key"(n int default 5); alter table "no key" replica identity full""";

    private static final String CHANGES = """
            insert into keyed values ('é "😀"', 1.5, '2024-03-01 10:00+00', 1, 't', '2024-03-01', 1, now(), '{1}', 'a b');
            update keyed set n = 2; update keyed set amount = 200; delete from keyed; truncate keyed;
            insert into large select 1, 1, x, x::bytea, to_jsonb(x), array[x], array(select generate_series(1, 900)),
              hstore('a', x) from repeat('x', 3000) x;
            update large set n = 2;
            insert into "no key" values (1); update "no key" set n = 2;
            update every_type set c_int = 7 where id = 1; delete from every_type;""";

    private static final String INEXACT = """
            insert into every_type(id, c_date, c_time, c_timetz, c_timestamp, c_timestamp3, c_timestamptz, c_interval,
              c_numeric, c_free, a_int, c_varbit)
            values (5, 'infinity', '24:00', '24:00+00', '0044-03-15 10:00 BC', 'infinity', '0044-03-15 10:00+00 BC',
                    '1 year 1 mon', 'NaN', 'NaN', '[2:3]={1,2}', ''),
                   (6, '0044-03-15 BC', null, '01:00:00.12+02', '20000-01-01', '-infinity', '20000-01-01', null, null,
                    'Infinity', null, '000000001'),
                   (7, '-infinity', null, null, '-infinity', null, null, null, null, 1e30, null, null);""";

    @Test
    void keysValuesAndSchemasAgree() {
        source.sql(EVERY_TYPE + TABLES);
        Map<String, Integer> counts = Map.of("every_type", 4 + 1 + 8 + 4 + 3, "keyed", 8, "large", 2, "no_key", 2);
        String changes = CHANGES + EVERY_TYPE.substring(EVERY_TYPE.indexOf("-- rows")) + INEXACT;

        assertThat(differences(source, counts, changes, "inexact=debezium", Map.of()))
                .containsExactly(
                        "every_type /payload/IMAGE/c_free/scale",
                        "every_type /payload/IMAGE/c_free/value",
                        "every_type /schema/fields/IMAGE/fields/a_enum/items/optional",
                        "every_type /schema/fields/IMAGE/fields/c_varbit/parameters/__debezium.source.column.type",
                        "no_key /schema/fields/IMAGE/fields/n/default");
    }

    @Test
    void soDoBarePayloadsWithDecimalsAsText() {
        source.sql(EVERY_TYPE);
        Map<String, String> settings = Map.of("decimal.handling.mode", "string", "converter.schemas.enable", "false");

        assertThat(differences(
                        source,
                        Map.of("every_type", 7),
                        INEXACT,
                        "inexact=debezium&decimals=string&schemas=false",
                        settings))
                .isEmpty();
    }

    @Test
    void soDoTheyFromMySql() {
        String script = Unchecked.get(() -> Files.readString(Path.of("src/test/resources/kafka/every-mysql-type.sql")));
        try (Database mySql = Engine.MYSQL.source().createDatabase()) {
            mySql.sql(script + """
                    create table keyed(name varchar(9), n bigint unsigned, made timestamp, d date not null,
                      primary key (name, n, made));
                    insert into keyed values ('é "😀"', 1, '2024-03-01 10:00:00', '2024-03-01')""");
            String changes = "update every_type set c_tiny = 7 where id = 1; delete from every_type;"
                    + script.substring(script.indexOf("-- rows")) + """
                    set sql_mode = ''; update keyed set d = 0; update keyed set n = 2;
                    insert into every_type(id, c_ubig, c_year, c_date, c_datetime, c_datetime6)
                    values (4, 18446744073709551615, 0, '2024-00-00', 0, 0);""";

            assertThat(differences(
                            mySql,
                            Map.of("every_type", 3 + 1 + 6 + 3 + 1, "keyed", 5),
                            changes,
                            "inexact=debezium",
                            Map.of()))
                    .containsExactly(
                            "every_type /payload/IMAGE/c_json",
                            "every_type /payload/IMAGE/c_timestamp3",
                            "every_type /payload/IMAGE/c_year");
        }
    }

    private Set<String> differences(
            Database source,
            Map<String, Integer> counts,
            String changes,
            String options,
            Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("skipped.operations", "none");
        String theirs = kafka.prefix();
        String schema = source.engine() == Engine.POSTGRES ? ".public." : "." + source.name() + ".";
        counts.keySet().forEach(table -> kafka.createTopic(theirs + schema + table, 1));
        Replication spoor = route(route -> route.from(Replication.from(source)).to(sink(options)));
        spoor.mustCatchUp();
        try (DebeziumEngine debezium = new DebeziumEngine(source, kafka, theirs, all)) {
            debezium.awaitRecords(4);
            source.sql(changes);
            debezium.awaitRecords(
                    counts.values().stream().mapToInt(Integer::intValue).sum());
        }
        spoor.mustCatchUp();

        Set<String> differences = new TreeSet<>();
        counts.forEach((table, count) -> {
            List<ConsumerRecord<String, String>> expected = kafka.read(theirs + schema + table);
            List<ConsumerRecord<String, String>> actual = kafka.read(prefix + schema + table);
            assertThat(actual).hasSize(count).hasSameSizeAs(expected);
            for (int i = 0; i < count; i++) {
                compare(table, expected.get(i), theirs, actual.get(i), differences);
            }
        });
        return differences;
    }

    private void compare(
            String table,
            ConsumerRecord<String, String> expected,
            String theirs,
            ConsumerRecord<String, String> actual,
            Set<String> differences) {
        assertThat(actual.key()).isEqualTo(renamed(expected.key(), theirs));
        for (String header : List.of("__debezium.newkey", "__debezium.oldkey")) {
            assertThat(headerOf(actual, header)).isEqualTo(renamed(headerOf(expected, header), theirs));
        }
        JsonNode ours = json(actual.value());
        if (ours.has("schema")) {
            try (JsonConverter connect = new JsonConverter()) {
                connect.configure(Map.of(), false);
                assertThat(connect.toConnectData(actual.topic(), actual.value().getBytes(UTF_8))
                                .value())
                        .isNotNull();
            }
        }
        Set<String> paths = new TreeSet<>();
        collect(ours.has("op") ? "/payload" : "", json(renamed(expected.value(), theirs)), ours, paths);
        boolean copied = ours.findPath("op").asText().equals("r");
        paths.stream()
                .filter(path -> !path.matches(OF_THE_READING) && !(copied && path.matches(OF_THE_COPY)))
                .forEach(path -> differences.add(table + " " + path.replaceFirst("before|after", "IMAGE")));
    }

    /** Adds the paths at which the two differ. In a schema, a field goes by its name. */
    private static void collect(String path, JsonNode expected, JsonNode actual, Set<String> paths) {
        if (expected.isObject() && actual.isObject()) {
            Set<String> names = new TreeSet<>();
            expected.fieldNames().forEachRemaining(names::add);
            actual.fieldNames().forEachRemaining(names::add);
            names.forEach(name -> collect(path + "/" + name, expected.path(name), actual.path(name), paths));
        } else if (path.endsWith("/fields") && expected.size() == actual.size()) {
            for (int i = 0; i < expected.size(); i++) {
                collect(path + "/" + expected.get(i).get("field").asText(), expected.get(i), actual.get(i), paths);
            }
        } else if (!expected.equals(actual)) {
            paths.add(path);
        }
    }

    private String renamed(String text, String theirs) {
        return text == null ? null : text.replace('"' + theirs, '"' + prefix);
    }

    private static String headerOf(ConsumerRecord<String, String> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null ? null : new String(header.value(), UTF_8);
    }
}
