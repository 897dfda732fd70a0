package dev.spoor.sink.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.testing.Await;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Unchecked;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest extends ToKafka {
    /** Text that does not compress, of 32 bytes for each number. */
    private static final String NOISE = "(select string_agg(md5(g::text), '') from generate_series(1, %d) g)";

    @BeforeEach
    void createTable() {
        source.sql("create table t(id int primary key, v text)");
    }

    @Test
    void aRecordThatIsTooLargeForTheClient() {
        with("schemas=false").mustCatchUp();
        source.sql("insert into t values (1, 'small')");
        source.sql("insert into t values (2, 'small'), (3, repeat('x', 1100000)), (4, 'small')");

        assertThat(with("schemas=false").mustStop()).contains("(id)=(3) of public.t", "too large", "maxRequestSize");
        assertThat(read("t", "/after/id")).containsExactly("1");

        with("schemas=false&maxRequestSize=2000000").mustCatchUp();
        assertThat(read("t", "/after/id")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aRecordThatIsTooLargeForTheTopic() {
        kafka.createTopic(new NewTopic(topic("t"), 1, (short) 1).configs(Map.of("max.message.bytes", "20000")));
        with("").mustCatchUp();
        source.sql("insert into t select g, md5(g::text) from generate_series(101, 1100) g");
        source.sql("insert into t values (1, 'a'), (2, " + NOISE.formatted(2000) + "), (3, 'b')");

        assertThat(with("").mustStop())
                .contains("(id)=(2) of public.t", "max.message.bytes of the topic " + topic("t"));
        assertThat(records("t")).hasSize(1000);
    }

    @ParameterizedTest
    @CsvSource({"订单, 客户", "a.b, a_b"})
    void twoTablesWithOneTopic(String one, String other) {
        source.sql("create table \"%s\"(id int primary key); create table \"%s\"(id int primary key)"
                .formatted(one, other));

        assertRefused(with(""), one, other, "share the topic");
        assertThat(kafka.topics()).noneMatch(topic -> topic.startsWith(prefix + "."));
        assertThat(source.slots()).isEmpty();
    }

    @Test
    void aCompactedTopicForATableWithNoKey() {
        source.sql("create table keyless(n int); alter table keyless replica identity full");
        kafka.createTopic(new NewTopic(topic("keyless"), 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));

        assertRefused(with(""), "is compacted", "public.keyless");
    }

    @Test
    void aTruncateThatACompactedTopicRefuses() {
        kafka.createTopic(new NewTopic(topic("t"), 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
        with("").mustCatchUp();
        source.sql("truncate t");

        assertThat(with("").mustStop()).contains("Emptying public.t", "truncates=skip");
    }

    @Test
    void aTimeOutThatTheBrokerDoesNotAllow() {
        assertRefused(with("transactionTimeoutMs=900001"), "Set transactionTimeoutMs=900000.");
    }

    @Test
    void aTopicThatIsGoneAndDrop() {
        source.sql("insert into t values (1)");
        Replication run = with("");
        assertThat(run.check()).isEmpty();
        assertThat(kafka.topics()).noneMatch(topic -> topic.contains(prefix + "."));
        run.mustCatchUp();
        Unchecked.run(kafka.admin().deleteTopics(List.of(topic("t"))).all()::get);
        Await.until("the topic to go", () -> !kafka.topics().contains(topic("t")));

        assertRefused(run, topic("t") + " is gone");

        assertThat(run.drop()).contains("Removed the bookmark of " + prefix + ".");
        Await.until(
                "the bookmark to go", () -> kafka.topics().stream().noneMatch(topic -> topic.contains(prefix + ".")));
        run.mustCatchUp();
        assertThat(read("t", "/payload/op")).containsExactly("r");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cdc-kafka:p                                  | brokers=HOST:PORT
            cdc-kafka:p/q?brokers=127.0.0.1:1            | only the characters
            cdc-kafka:p?broker=127.0.0.1:1               | no option broker
            cdc-kafka:p?brokers=127.0.0.1:1&format=avro  | debezium or canal or spoor
            cdc-kafka:p?brokers=127.0.0.1:1&partitions=0 | above 0
            cdc-kafka:p?brokers=127.0.0.1:1&key=k        | no option key
            """)
    void aWrongOption(String uri, String words) {
        assertThatThrownBy(route(route -> route.from(Replication.from(source)).to(uri))::start)
                .hasStackTraceContaining(words);
    }

    @Test
    void aClientSettingThatRulesOutTransactions() {
        assertThat(with("requestRequiredAcks=1").mustStop()).contains("refuses its options", "acks");
    }

    private static void assertRefused(Replication run, String... words) {
        assertThat(run.check()).singleElement().asString().contains(words);
        assertThat(run.mustStop()).contains(words);
    }
}
