package dev.spoor.camel.page;

import dev.spoor.camel.observe.SpoorMeters;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.HttpURLConnection;
import org.apache.camel.CamelContext;

/** The meters of the subscriptions and of the JVM, as Prometheus reads them. */
final class Scrape {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    Scrape(CamelContext context) {
        SpoorMeters.bind(context, registry);
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    Reply reply() {
        return new Reply(HttpURLConnection.HTTP_OK, "text/plain; version=0.0.4", registry.scrape());
    }
}
