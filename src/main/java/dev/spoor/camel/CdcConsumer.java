package dev.spoor.camel;

import dev.spoor.change.SpoorException;
import java.time.Duration;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** The consumer of every source. It ties a {@link Runner} to the route's life cycle. */
final class CdcConsumer extends DefaultConsumer {
    /** Less than the 45 s after which Camel forces a shutdown. */
    private static final Duration TIME_TO_FINISH_A_BATCH = Duration.ofSeconds(30);

    private static final Duration TIME_TO_ABANDON_IT = Duration.ofSeconds(5);

    private final NamedEndpoint endpoint;
    private final Subscription subscription;
    private @Nullable Runner runner;
    private @Nullable Thread thread;

    CdcConsumer(NamedEndpoint endpoint, Subscription subscription, Processor processor) {
        super(endpoint, processor);
        this.endpoint = endpoint;
        this.subscription = subscription;
        SubscriptionHealth health = new SubscriptionHealth(subscription);
        health.setEnabled(((BareUriComponent) endpoint.getComponent()).isHealthCheckConsumerEnabled());
        setHealthCheck(health);
    }

    Subscription subscription() {
        return subscription;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        subscription.monitor().starting();
        runner =
                new Runners(endpoint.getCamelContext(), subscription, new Courier(this), this::passOn).ofSubscription();
        thread = subscription.threads("deliver").newThread(runner);
        thread.start();
    }

    @Override
    protected void doStop() throws Exception {
        if (runner != null && thread != null) {
            runner.stop();
            // A step of the route may be what stops it.
            if (!thread.equals(Thread.currentThread())) {
                thread.join(TIME_TO_FINISH_A_BATCH.toMillis());
                runner.abandon();
                thread.join(TIME_TO_ABANDON_IT.toMillis());
            }
        }
        super.doStop();
    }

    /** Camel's default handler would log the failure once more, with a stack trace. No exchange goes along: a bridge would rerun it. */
    private void passOn(SpoorException failure) {
        if (endpoint.isBridgeErrorHandler() || endpoint.getExceptionHandler() != null) {
            handleException(failure);
        }
    }
}
