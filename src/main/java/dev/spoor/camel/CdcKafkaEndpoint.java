package dev.spoor.camel;

import dev.spoor.admin.Monitor;
import dev.spoor.change.SpoorException;
import dev.spoor.format.Encoding;
import dev.spoor.format.Format;
import dev.spoor.kafka.Cluster;
import dev.spoor.kafka.Topics;
import dev.spoor.sink.Sink;
import dev.spoor.sink.kafka.KafkaOptions;
import dev.spoor.sink.kafka.KafkaSink;
import java.time.Duration;
import org.apache.camel.Category;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** Send changes to Kafka or read them from it, exactly once. The name is the prefix of the topics. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "cdc-kafka",
        title = "Spoor Kafka source and sink",
        syntax = "cdc-kafka:name",
        category = Category.MESSAGING)
public class CdcKafkaEndpoint extends NamedEndpoint implements SinkEndpoint {
    private final KafkaClientOptions clients;

    @UriParam(defaultValue = "debezium", enums = "debezium,canal,spoor")
    private String format = "debezium";

    @UriParam(defaultValue = "true")
    private boolean schemas = true;

    @UriParam(label = "producer")
    private @Nullable Boolean tombstones;

    @UriParam(label = "producer", defaultValue = "send", enums = "send,skip")
    private String truncates = "send";

    @UriParam(label = "producer", defaultValue = "stop", enums = "stop,debezium")
    private String inexact = "stop";

    @UriParam(label = "producer", defaultValue = "precise", enums = "precise,string")
    private String decimals = "precise";

    @UriParam(label = "producer")
    private @Nullable Integer partitions;

    @UriParam(label = "producer", defaultValue = "900000")
    private int transactionTimeoutMs = 900_000;

    CdcKafkaEndpoint(String uri, CdcKafkaComponent component, KafkaClientOptions clients) {
        super(uri, component);
        this.clients = clients;
    }

    @Override
    public void checkOptions() {
        sinkOptions("");
    }

    @Override
    public Sink createSink(String subscription, Monitor monitor) {
        return new KafkaSink(sinkOptions(subscription));
    }

    private KafkaOptions sinkOptions(String subscription) {
        if (!Topics.legal(getName()).equals(getName())) {
            throw SpoorException.misconfigured(
                    this + ": the name is the prefix of topics, so it can have only the characters A-Z a-z 0-9 . _ -");
        }
        if ((partitions != null && partitions < 1) || transactionTimeoutMs < 1) {
            throw SpoorException.misconfigured(this + ": partitions and transactionTimeoutMs must be above 0.");
        }
        Encoding encoding = new Encoding(
                format(),
                getName(),
                schemas,
                tombstones == null ? format() == Format.DEBEZIUM : tombstones,
                choice("truncates", truncates, Encoding.Truncates.class),
                choice("inexact", inexact, Encoding.InexactValues.class),
                choice("decimals", decimals, Encoding.Decimals.class));
        return new KafkaOptions(
                subscription,
                cluster(SinkEndpoint.placeOf(getName())),
                encoding,
                partitions,
                Duration.ofMillis(transactionTimeoutMs));
    }

    Cluster cluster(String place) {
        return clients.cluster(place);
    }

    Format format() {
        return choice("format", format, Format.class);
    }

    public boolean isSchemas() {
        return schemas;
    }

    /** Whether each record describes its table's columns. */
    public void setSchemas(boolean schemas) {
        this.schemas = schemas;
    }

    public @Nullable Boolean getTombstones() {
        return tombstones;
    }

    /** Whether a record with no value follows each delete. By default, only in the format debezium. */
    public void setTombstones(@Nullable Boolean tombstones) {
        this.tombstones = tombstones;
    }

    public String getTruncates() {
        return truncates;
    }

    /** Whether truncates are sent. Debezium skips them. */
    public void setTruncates(String truncates) {
        this.truncates = truncates;
    }

    public String getInexact() {
        return inexact;
    }

    /** Whether a value that the format debezium would change stops the subscription, or is sent changed. */
    public void setInexact(String inexact) {
        this.inexact = inexact;
    }

    public String getDecimals() {
        return decimals;
    }

    /** Whether the format debezium has decimals as bytes or as text. */
    public void setDecimals(String decimals) {
        this.decimals = decimals;
    }

    public @Nullable Integer getPartitions() {
        return partitions;
    }

    /** How many partitions a topic gets that the sink creates. By default, as many as the broker gives it. */
    public void setPartitions(@Nullable Integer partitions) {
        this.partitions = partitions;
    }

    public int getTransactionTimeoutMs() {
        return transactionTimeoutMs;
    }

    /** How long a Kafka transaction may take. A source transaction that needs over half of it is committed in parts. */
    public void setTransactionTimeoutMs(int transactionTimeoutMs) {
        this.transactionTimeoutMs = transactionTimeoutMs;
    }

    public String getFormat() {
        return format;
    }

    /** The form of the records. */
    public void setFormat(String format) {
        this.format = format;
    }
}
