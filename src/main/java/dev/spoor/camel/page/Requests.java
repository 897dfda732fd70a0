package dev.spoor.camel.page;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each path. None changes anything. */
final class Requests implements HttpHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

    private final CamelContext context;
    private final PageOptions options;
    private final PageData data;
    private @Nullable Scrape scrape;

    Requests(CamelContext context, PageOptions options, PageData data) {
        this.context = context;
        this.options = options;
        this.data = data;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply;
            try {
                reply = answer(exchange);
            } catch (IOException | RuntimeException failure) {
                LOG.debug("The status page could not answer a request.", failure);
                reply = Reply.text(
                        HTTP_INTERNAL_ERROR,
                        "Spoor could not answer. For the cause, set the logger " + LOG.getName() + " to debug.");
            }
            reply.sendTo(exchange);
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        Admission admission = Admission.of(
                options,
                SocketTable.OF_THIS_MACHINE,
                exchange.getLocalAddress().getPort(),
                exchange.getRemoteAddress(),
                exchange.getRequestHeaders().getFirst("Host"));
        if (admission == Admission.NOTHING) {
            return Reply.text(
                    HTTP_FORBIDDEN,
                    "Spoor does not answer to this host name. Use its address, or add the name to " + PageOptions.NAMES
                            + ".");
        }
        if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Reply.text(HTTP_BAD_METHOD, "This page is read-only.");
        }
        boolean all = admission == Admission.ALL;
        URI uri = exchange.getRequestURI();
        return switch (uri.getPath()) {
            case "/metrics" -> metrics();
            case "/health", "/health/ready" -> HealthReport.readiness(context, all);
            case "/health/live" -> HealthReport.liveness(context, all);
            default ->
                admission != Admission.FIGURES
                        ? page(uri, all)
                        : Reply.text(
                                HTTP_FORBIDDEN,
                                "Other machines get only /health and /metrics, unless " + PageOptions.PUBLIC
                                        + "=true.");
        };
    }

    private Reply page(URI uri, boolean withMessages) throws IOException {
        return switch (uri.getPath()) {
            case "/" -> file("/index.html", "text/html");
            case "/page.css" -> file(uri.getPath(), "text/css");
            case "/icon.svg" -> file(uri.getPath(), "image/svg+xml");
            case "/page.js", "/dom.js", "/format.js", "/plot.js", "/route.js", "/lists.js" ->
                file(uri.getPath(), "text/javascript");
            case "/page.json" ->
                Reply.json(HTTP_OK, data.of(parameter(uri, "name"), parameter(uri, "span"), withMessages));
            default -> Reply.text(HTTP_NOT_FOUND, "There is no such page. Try /, /health or /metrics.");
        };
    }

    /** Micrometer is not loaded until someone asks. */
    private synchronized Reply metrics() {
        if (scrape == null) {
            if (context.getClassResolver().resolveClass("io.micrometer.prometheusmetrics.PrometheusMeterRegistry")
                    == null) {
                return Reply.text(
                        HTTP_NOT_FOUND,
                        "Metrics need io.micrometer:micrometer-registry-prometheus."
                                + " Add that to the application's dependencies.");
            }
            scrape = new Scrape(context);
        }
        return scrape.reply();
    }

    private static Reply file(String path, String type) throws IOException {
        try (InputStream file = requireNonNull(Requests.class.getResourceAsStream(path.substring(1)))) {
            return new Reply(HTTP_OK, type, new String(file.readAllBytes(), UTF_8));
        }
    }

    private static String parameter(URI uri, String name) {
        for (String pair : Objects.toString(uri.getRawQuery(), "").split("&", -1)) {
            if (pair.startsWith(name + "=")) {
                return URLDecoder.decode(pair.substring(name.length() + 1), UTF_8);
            }
        }
        return "";
    }
}
