package dev.spoor.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Skips;
import dev.spoor.admin.Status;
import dev.spoor.admin.Status.State;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.change.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.util.FileUtil;
import org.jspecify.annotations.Nullable;

/** Runs a route in this JVM. Each run has a new Camel context, as a new process would, and the same temporary home. */
public final class Replication implements AutoCloseable {
    private final Path home = Unchecked.get(() -> Files.createTempDirectory("spoor-home-"));
    private final Map<String, String> sourceOptions = new LinkedHashMap<>();
    private final Map<String, String> sinkOptions = new LinkedHashMap<>();
    private final List<String> steps = new ArrayList<>();
    private final Map<String, Object> beans = new LinkedHashMap<>();
    private final LambdaRouteBuilder routes;
    private String scheme = "";
    private @Nullable CamelContext context;

    private Replication(String name, Engine engine) {
        scheme = engine.scheme();
        routes = route -> {
            RouteDefinition definition = route.from(uri(scheme + ":" + name, sourceOptions));
            steps.forEach(definition::to);
            definition.to(uri("cdc-jdbc:" + name, sinkOptions));
        };
    }

    private Replication(LambdaRouteBuilder routes) {
        this.routes = routes;
    }

    /** One source and one sink. The subscription is named after the source database. */
    public static Replication between(Database source, Database target) {
        return new Replication(source.name(), source.engine())
                .sourceOption("url", source.url())
                .sinkOption("url", target.url());
    }

    /** Any route; {@link #from} and {@link #to} give its endpoints. */
    public static Replication of(LambdaRouteBuilder routes) {
        return new Replication(routes);
    }

    public static String from(Database source) {
        return uri(source.engine().scheme() + ":" + source.name(), Map.of("url", source.url()));
    }

    public static String to(Database target) {
        return uri("cdc-jdbc:" + target.name(), Map.of("url", target.url()));
    }

    /** Reads the source by its markers, and not from its log. */
    public Replication polling() {
        scheme = "cdc-dstime";
        return sourceOption("delay", "20ms");
    }

    /** Holds from the next run on. */
    public Replication sourceOption(String name, String value) {
        sourceOptions.put(name, value);
        return this;
    }

    /** Holds from the next run on. */
    public Replication withoutSourceOption(String name) {
        sourceOptions.remove(name);
        return this;
    }

    /** Holds from the next run on. */
    public Replication sinkOption(String name, String value) {
        sinkOptions.put(name, value);
        return this;
    }

    /** The steps between the source and the sink, from the next run on. */
    public Replication steps(String... uris) {
        steps.clear();
        steps.addAll(List.of(uris));
        return this;
    }

    /** Is in the registry from the next run on. */
    public Replication bean(String name, Object bean) {
        beans.put(name, bean);
        return this;
    }

    /** Runs until it has caught up or failed, and tells which. */
    public Status catchUp() {
        open(true, true);
        try {
            return awaitEnd();
        } finally {
            stop();
        }
    }

    /** Runs until it has caught up, which it must. */
    public Status mustCatchUp() {
        Status status = catchUp();
        requireNoFailure(status);
        return status;
    }

    /** Likewise for routes with several subscriptions. */
    public void mustAllCatchUp() {
        open(true, true);
        try {
            Supplier<List<Status>> all = new SpoorOperations(context())::glance;
            Await.until(
                    () -> "the end of " + all.get(),
                    () -> all.get().stream()
                            .allMatch(each -> each.state() == State.STOPPED || each.state() == State.FAILED));
            all.get().forEach(Replication::requireNoFailure);
        } finally {
            stop();
        }
    }

    /** Runs until it fails, which it must, and gives the message. */
    public String mustStop() {
        return messageOf(catchUp());
    }

    /** Starts following the source, and returns at once. */
    public Replication start() {
        open(true, false);
        return this;
    }

    public boolean isStarted() {
        return context != null;
    }

    public CamelContext context() {
        return Objects.requireNonNull(context, "The replication is not started");
    }

    public Status status() {
        List<Status> all = new SpoorOperations(context()).glance();
        assertThat(all).hasSize(1);
        return all.get(0);
    }

    /** Waits for a state, and gives up early if the subscription fails instead. */
    public Status await(State wanted) {
        Await.until(() -> wanted + " in " + status(), () -> isIn(wanted) || isIn(State.FAILED));
        Status status = status();
        if (wanted != State.FAILED) {
            requireNoFailure(status);
        }
        return status;
    }

    /** Waits for the subscription to fail, and gives the message. */
    public String awaitStop() {
        return messageOf(await(State.FAILED));
    }

    /** Waits until the tables are equal, and gives up early if the subscription fails instead. */
    public void awaitEqual(Database source, Database target) {
        requireNoFailure(awaitEqualOrStop(source, target));
    }

    public Status awaitEqualOrStop(Database source, Database target) {
        Await.until(
                () -> "equal tables in " + status() + ": " + source.differencesFrom(target),
                () -> isIn(State.FAILED)
                        || (isIn(State.STREAMING)
                                && source.differencesFrom(target).isEmpty()));
        return status();
    }

    /** The event log of all runs so far. */
    public String events() {
        Path log = home.resolve("state/events.jsonl");
        return Files.exists(log) ? Unchecked.get(() -> Files.readString(log)) : "";
    }

    public List<Finding> check() {
        return whileNotRunning(SpoorOperations::check);
    }

    /** Takes the command's arguments, running or not, and gives its lines and then "settled" or "undecided". */
    public List<String> refresh(String... arguments) {
        List<String> tables = new ArrayList<>(List.of(arguments));
        boolean deleteExtra = tables.remove("--delete-extra");
        List<String> lines = new ArrayList<>();
        Function<SpoorOperations, Boolean> command =
                operations -> operations.refresh(null, tables, deleteExtra, lines::add);
        boolean settled = isStarted() ? command.apply(new SpoorOperations(context())) : whileNotRunning(command);
        lines.add(settled ? "settled" : "undecided");
        return lines;
    }

    public List<String> drop() {
        return whileNotRunning(operations -> operations.drop(null));
    }

    /** Gives a command, to the run if there is one. */
    public <T> T operate(Function<SpoorOperations, T> command) {
        return isStarted() ? command.apply(new SpoorOperations(context())) : whileNotRunning(command);
    }

    /** The status as the command gives it, running or not. */
    public Status report() {
        return operate(SpoorOperations::status).get(0);
    }

    /** Skips the transaction that the status blames, and gives what the command says. */
    public String skip() {
        String position = Objects.requireNonNull(report().error().culprit(), "Nothing is blamed")
                .position();
        return operate(operations -> operations.skip(null, position));
    }

    /** The saved changes of all skips. */
    public List<String> skipped() {
        List<String> changes = new ArrayList<>();
        Skips skips = new Skips(new dev.spoor.admin.Home(home));
        skips.done().forEach(skip -> skips.changes(skip, changes::add));
        return changes;
    }

    public Path home() {
        return home;
    }

    /** Stops the run, if there is one. Another may follow. */
    public void stop() {
        if (context != null) {
            context.stop();
            context = null;
        }
    }

    @Override
    public void close() {
        stop();
        FileUtil.removeDir(home.toFile());
    }

    /** The message of a subscription that has failed. */
    public static String messageOf(Status status) {
        assertThat(status.state()).as("%s", status).isEqualTo(State.FAILED);
        return Objects.requireNonNull(status.error()).getMessage();
    }

    private static void requireNoFailure(Status status) {
        if (status.state() == State.FAILED) {
            throw new AssertionError("Spoor stopped: " + messageOf(status), status.error());
        }
    }

    private Status awaitEnd() {
        Await.until(() -> "the end of " + status(), () -> isIn(State.STOPPED) || isIn(State.FAILED));
        return status();
    }

    private boolean isIn(State state) {
        return status().state() == state;
    }

    private <T> T whileNotRunning(Function<SpoorOperations, T> command) {
        open(false, false);
        try {
            return command.apply(new SpoorOperations(context()));
        } finally {
            stop();
        }
    }

    private void open(boolean startRoutes, boolean untilCaughtUp) {
        assertThat(context).as("the run before").isNull();
        CamelContext opened = new DefaultCamelContext();
        context = opened;
        opened.setAutoStartup(startRoutes);
        beans.forEach(opened.getRegistry()::bind);
        opened.getPropertiesComponent().addInitialProperty(SpoorOperations.HOME, home.toString());
        opened.getPropertiesComponent()
                .addInitialProperty(SpoorOperations.UNTIL_CAUGHT_UP, String.valueOf(untilCaughtUp));
        Unchecked.run(() -> RouteBuilder.addRoutes(opened, routes));
        opened.start();
    }

    private static String uri(String endpoint, Map<String, String> options) {
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=RAW(" + option.getValue() + ")")
                .collect(joining("&", endpoint + "?", ""));
    }
}
