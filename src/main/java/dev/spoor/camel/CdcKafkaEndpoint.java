package dev.spoor.camel;

import dev.spoor.format.Format;
import dev.spoor.kafka.Cluster;
import org.apache.camel.Category;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** Send changes to Kafka or read them from it, exactly once. The name is the prefix of the topics. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "cdc-kafka",
        title = "Spoor Kafka source and sink",
        syntax = "cdc-kafka:name",
        category = Category.MESSAGING)
public class CdcKafkaEndpoint extends NamedEndpoint {
    private final KafkaClientOptions clients;

    @UriParam(defaultValue = "debezium", enums = "debezium,canal,spoor")
    private String format = "debezium";

    CdcKafkaEndpoint(String uri, CdcKafkaComponent component, KafkaClientOptions clients) {
        super(uri, component);
        this.clients = clients;
    }

    Cluster cluster(String place) {
        return clients.cluster(place);
    }

    Format format() {
        return choice("format", format, Format.class);
    }

    public String getFormat() {
        return format;
    }

    /** The form of the records. */
    public void setFormat(String format) {
        this.format = format;
    }
}
