package dev.spoor.camel.page;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import dev.spoor.admin.Status;
import dev.spoor.camel.SpoorOperations;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.spi.ExecutorServiceManager;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves the status page, health and metrics for as long as a Camel context runs. Every run has it, so it uses
 * the JDK's HTTP server, which needs no library and little time to start. All its work is on threads of its own.
 */
public final class StatusPage extends ServiceSupport {
    private static final Logger LOG = LoggerFactory.getLogger(StatusPage.class);

    private static final int USUAL_PORT = 8642;
    private static final int THREADS = 8;
    private static final int SECONDS_FOR_A_REQUEST = 15;

    /** A run that ends on a wrong URL has by then said so, in its only line. */
    private static final int SECONDS_UNTIL_ANNOUNCED = 10;

    private final CamelContext context;
    private final PageOptions options;
    private final Sampler sampler;
    private final Object port = new Object();
    private @Nullable ScheduledExecutorService clock;
    private @Nullable ExecutorService threads;
    private volatile @Nullable HttpServer server;
    private int seconds;
    private boolean announced;
    private boolean warned;

    private StatusPage(CamelContext context, PageOptions options) {
        this.context = context;
        this.options = options;
        this.sampler = new Sampler(new SpoorOperations(context));
    }

    /** For a host application: gives the context a page, as the properties under {@code spoor.page} say. */
    public static StatusPage addTo(CamelContext context) {
        return addTo(context, true);
    }

    /** Likewise, with the default of {@code spoor.page.enabled}. */
    public static StatusPage addTo(CamelContext context, boolean enabledByDefault) {
        StatusPage page = new StatusPage(context, PageOptions.of(context, enabledByDefault));
        if (page.options.enabled()) {
            try {
                context.deferStartService(page, true);
            } catch (Exception failure) {
                throw RuntimeCamelException.wrapRuntimeException(failure);
            }
        }
        return page;
    }

    /** Throws for a property under {@code spoor.page} that {@link #addTo} would refuse. */
    public static void checkProperties(CamelContext context) {
        PageOptions.of(context, true);
    }

    /** Empty while it does not listen. */
    public Optional<URI> address() {
        return Optional.ofNullable(server).map(HttpServer::getAddress).map(bound -> {
            String host = bound.getAddress().isAnyLocalAddress() ? "127.0.0.1" : options.host();
            return URI.create(
                    "http://" + (host.matches("[^\\[]*:.*") ? "[" + host + "]" : host) + ":" + bound.getPort() + "/");
        });
    }

    @Override
    protected void doStart() {
        ExecutorServiceManager manager = context.getExecutorServiceManager();
        threads = manager.newFixedThreadPool(this, "spoor page", THREADS);
        clock = manager.newScheduledThreadPool(this, "spoor page clock", 2);
        everySecond(clock, sampler::maybeAskSources);
        everySecond(clock, () -> {
            listen();
            maybeAnnounce(sampler.sample());
        });
    }

    @Override
    protected void doStop() {
        synchronized (port) {
            HttpServer listening = server;
            server = null;
            if (listening != null) {
                listening.stop(0);
            }
        }
        Stream.of(clock, threads).filter(Objects::nonNull).forEach(context.getExecutorServiceManager()::shutdownNow);
    }

    private static void everySecond(ScheduledExecutorService clock, Runnable job) {
        Runnable lasting = () -> {
            try {
                job.run();
            } catch (RuntimeException failure) {
                // It would end the schedule. A route that is being replaced may be the cause.
                LOG.debug("The status page has missed a sample.", failure);
            }
        };
        var unused = clock.scheduleWithFixedDelay(lasting, 0, 1, TimeUnit.SECONDS);
    }

    private void maybeAnnounce(List<Status> all) {
        boolean due = ++seconds > SECONDS_UNTIL_ANNOUNCED
                || all.stream().anyMatch(each -> each.everConnected() || each.state() == Status.State.STANDBY);
        if (due && !announced && server != null) {
            announced = true;
            address().ifPresent(address -> LOG.info("The status page is at {}", address));
        }
    }

    /** A named port is waited for, so that a standby on the same machine takes over the port too. */
    private void listen() {
        synchronized (port) {
            if (server != null || !isRunAllowed()) {
                return;
            }
            try {
                HttpServer bound = bind();
                bound.setExecutor(request -> requireNonNull(threads).execute(() -> serveInTime(request)));
                bound.createContext("/", new Requests(context, options, new PageData(context, sampler)));
                bound.start();
                server = bound;
            } catch (IOException failure) {
                if (!warned) {
                    LOG.warn(
                            "The status page cannot listen on {}, port {} ({}). Replication goes on, and the page keeps"
                                    + " trying. To move it, set {} or {}.",
                            options.host(),
                            Objects.requireNonNullElse(options.port(), USUAL_PORT),
                            failure.getMessage(),
                            PageOptions.HOST,
                            PageOptions.PORT);
                }
                warned = true;
            }
        }
    }

    /** The server itself would let a client that falls silent keep a thread for ever. An interrupt closes its socket. */
    private void serveInTime(Runnable request) {
        FutureTask<?> serving = new FutureTask<>(request, null);
        Future<?> deadline =
                requireNonNull(clock).schedule(() -> serving.cancel(true), SECONDS_FOR_A_REQUEST, TimeUnit.SECONDS);
        serving.run();
        deadline.cancel(false);
    }

    private HttpServer bind() throws IOException {
        InetAddress host = InetAddress.getByName(options.host());
        try {
            return bind(host, Objects.requireNonNullElse(options.port(), USUAL_PORT));
        } catch (BindException taken) {
            if (options.port() != null) {
                throw taken;
            }
            return bind(host, 0);
        }
    }

    /** A server that could not bind keeps its channel open, so the port is tried first. */
    private static HttpServer bind(InetAddress host, int number) throws IOException {
        new ServerSocket(number, 1, host).close();
        return HttpServer.create(new InetSocketAddress(host, number), 0);
    }
}
