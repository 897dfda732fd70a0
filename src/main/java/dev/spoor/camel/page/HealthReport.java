package dev.spoor.camel.page;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.HealthCheckRegistry;

/** Camel's health checks, in the JSON of MicroProfile Health. */
final class HealthReport {
    private static final String EVERY_CHECK = "full";

    /** Other details are URIs, in which Camel hides only the secrets that it knows. */
    private static final String OWN_DETAILS = "spoor.";

    private HealthReport() {}

    static Reply readiness(CamelContext context, boolean withMessages) {
        addStockChecks(context);
        return of(HealthCheckHelper.invokeReadiness(context, EVERY_CHECK), true, withMessages);
    }

    static Reply liveness(CamelContext context, boolean withMessages) {
        addStockChecks(context);
        return of(HealthCheckHelper.invokeLiveness(context, EVERY_CHECK), false, withMessages);
    }

    /** camel-main adds them only if some property under camel.health is set. One that it has added stays as it is. */
    private static synchronized void addStockChecks(CamelContext context) {
        HealthCheckRegistry registry = requireNonNull(HealthCheckRegistry.get(context));
        for (String id : List.of("context", "consumers")) {
            registry.register(requireNonNull(registry.resolveById(id)));
        }
    }

    private static Reply of(Collection<HealthCheck.Result> results, boolean readiness, boolean withMessages) {
        boolean up = HealthCheckHelper.isResultsUp(results, readiness);
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("status", up ? "UP" : "DOWN");
        ArrayNode checks = json.putArray("checks");
        for (HealthCheck.Result result : results) {
            ObjectNode data = checks.addObject()
                    .put("name", result.getCheck().getId())
                    .put("status", result.getState().name())
                    .putObject("data");
            new TreeMap<>(result.getDetails()).forEach((key, value) -> {
                if (key.startsWith(OWN_DETAILS)) {
                    data.put(key, String.valueOf(value));
                }
            });
            if (withMessages) {
                result.getMessage().ifPresent(message -> data.put("message", message));
            }
        }
        return Reply.json(up ? HTTP_OK : HTTP_UNAVAILABLE, json);
    }
}
