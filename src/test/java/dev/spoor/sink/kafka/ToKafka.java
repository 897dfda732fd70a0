package dev.spoor.sink.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.spoor.testing.Database;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Unchecked;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;

/** For each test, an empty source and a prefix of its own on the shared broker. */
abstract class ToKafka {
    private static final ObjectMapper JSON = new ObjectMapper();

    final Kafka kafka = Kafka.shared();
    final String prefix = kafka.prefix();
    final Database source = Postgres.source().createDatabase();
    private final List<Replication> runs = new ArrayList<>();

    @AfterEach
    void dropDatabase() {
        runs.forEach(Replication::close);
        source.close();
    }

    String sink(String options) {
        return "cdc-kafka:" + prefix + "?brokers=" + kafka.brokers() + (options.isEmpty() ? "" : "&" + options);
    }

    Replication route(LambdaRouteBuilder routes) {
        Replication run = Replication.of(routes);
        runs.add(run);
        return run;
    }

    Replication with(String options) {
        return route(route -> route.from(Replication.from(source)).to(sink(options)));
    }

    String topic(String table) {
        return prefix + ".public." + table;
    }

    List<ConsumerRecord<String, String>> records(String table) {
        return kafka.read(topic(table));
    }

    /** For each record, the values at these JSON pointers with single quotes, or the word tombstone. */
    List<String> read(String table, String... pointers) {
        return records(table).stream().map(record -> show(record, pointers)).toList();
    }

    static String show(ConsumerRecord<String, String> record, String... pointers) {
        if (record.value() == null) {
            return "tombstone";
        }
        JsonNode value = json(record.value());
        List<String> shown = new ArrayList<>();
        for (String pointer : pointers) {
            JsonNode part = value.at(pointer);
            shown.add(part.isMissingNode() ? "-" : part.isValueNode() ? part.asText() : part.toString());
        }
        return String.join(" ", shown).replace('"', '\'');
    }

    static JsonNode json(String text) {
        return text == null ? MissingNode.getInstance() : Unchecked.get(() -> JSON.readTree(text));
    }
}
