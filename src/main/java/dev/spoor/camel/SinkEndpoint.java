package dev.spoor.camel;

import dev.spoor.admin.Monitor;
import dev.spoor.change.Batch;
import dev.spoor.change.SpoorException;
import dev.spoor.sink.Sink;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultProducer;

/** An endpoint that delivers batches. It has no state: each subscription opens a sink of its own from it. */
public abstract class SinkEndpoint extends SpoorEndpoint {
    protected SinkEndpoint(String uri, SpoorComponent component) {
        super(uri, component);
    }

    /** How messages name a sink. */
    static String placeOf(String sink) {
        return "target " + sink;
    }

    /** Fails on a wrong option, and connects to nothing. */
    protected abstract void checkOptions();

    protected abstract Sink createSink(String subscription, Monitor monitor);

    @Override
    public Producer createProducer() {
        checkOptions();
        return new DefaultProducer(this) {
            @Override
            public void process(Exchange exchange) {
                deliver(exchange);
            }
        };
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        throw SpoorException.misconfigured(
                this + " is a sink, so it goes after 'to'. To read a database, use cdc-postgres.");
    }

    private void deliver(Exchange exchange) {
        Receipt receipt = Receipt.on(exchange);
        if (receipt == null) {
            throw SpoorException.misconfigured(
                    this + " takes only exchanges that come from a source such as cdc-postgres.");
        }
        if (!(exchange.getIn().getBody() instanceof Batch batch)) {
            throw receipt.refuse(this + " needs the whole batch as the body. Put it before a split, and before any step"
                    + " that changes the body; or put those in a multicast.");
        }
        receipt.deliver(this, getName(), batch);
    }
}
