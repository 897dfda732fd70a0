package dev.spoor.camel;

import dev.spoor.change.SpoorException;
import dev.spoor.source.Source;
import java.util.concurrent.ThreadFactory;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;

/** An endpoint that a route starts at. All sources share one consumer. */
public abstract class SourceEndpoint extends SpoorEndpoint {
    protected SourceEndpoint(String uri, SpoorComponent component) {
        super(uri, component);
    }

    /** How messages name a subscription's source. */
    static String placeOf(String subscription) {
        return "source of " + subscription;
    }

    /** Checks the options, and connects to nothing yet. */
    protected abstract Source createSource(ThreadFactory threads);

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        CdcConsumer consumer = new CdcConsumer(this, processor);
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    public Producer createProducer() {
        throw SpoorException.misconfigured(
                this + " is a source, so it goes after 'from'. To write to a database, use cdc-jdbc.");
    }
}
