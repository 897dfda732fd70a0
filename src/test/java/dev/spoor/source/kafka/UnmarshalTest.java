package dev.spoor.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.Batch;
import dev.spoor.change.RowChange;
import dev.spoor.change.Values;
import dev.spoor.testing.Await;
import dev.spoor.testing.Replication;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The readers as Camel's data formats. */
class UnmarshalTest extends WithTopics {
    private final List<String> got = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"cdc-spoor", "cdc-debezium"})
    void unmarshalUndoesMarshal(String format) {
        source.sql("""
                create table items(id int primary key, price numeric(6, 2), day date);
                insert into items values (1, 1.50, '2024-03-01'), (2, null, null)""");

        run(route -> route.from(Replication.from(source))
                        .filter(exchange ->
                                exchange.getIn().getBody(Batch.class).size() > 0)
                        .marshal(format)
                        .unmarshal(format)
                        .process(this::collect))
                .mustCatchUp();

        assertThat(got)
                .containsExactly("INSERT {id=1, price=1.50, day=2024-03-01}", "INSERT {id=2, price=null, day=null}");
    }

    @Test
    void afterCamelsOwnConsumerTheRecordsKeyIsTheTablesKey() {
        kafka.createTopic(items, 1);
        sendItem("d", 1, "cup");
        List<Object> keys = new CopyOnWriteArrayList<>();

        run(route -> route.from("kafka:" + items + "?autoOffsetReset=earliest&brokers=" + kafka.brokers())
                        .unmarshal("cdc-debezium")
                        .split(route.body())
                        .process(exchange -> keys.add(exchange.getIn()
                                .getBody(RowChange.class)
                                .table()
                                .keyNames())))
                .start();

        Await.until("the change", () -> !keys.isEmpty());
        assertThat(keys).hasToString("[[id]]");
    }

    @Test
    void aFileAsPeopleSaveItIsRead() {
        ProducerTemplate file = run(route -> route.from("direct:file")
                        .to("dataformat:cdc-debezium:unmarshal?columnTypes=day:date")
                        .process(this::collect))
                .start()
                .context()
                .createProducerTemplate();
        String record = envelope("c", null, "{\r\n\"名字\": \"杯\", \"day\": 19783}");

        file.sendBody("direct:file", "\uFEFF" + record + "\r\n\r\n" + record + "\r\n");

        assertThat(got).hasSize(2).containsOnly("INSERT {名字=杯, day=2024-03-01}");
        assertThatThrownBy(() -> file.sendBody("direct:file", "{")).hasStackTraceContaining("It is not JSON.");
    }

    private void collect(Exchange exchange) {
        for (Object change : exchange.getIn().getBody(List.class)) {
            if (change instanceof RowChange row) {
                got.add(row.operation() + " " + Values.asMap(row.table(), row.row()));
            }
        }
    }
}
