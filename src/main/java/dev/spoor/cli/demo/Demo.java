package dev.spoor.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.admin.Status;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.camel.page.StatusPage;
import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Help.Ansi;

/** The demo's story: a first copy, changes while Spoor runs, an exit, changes while it is stopped, and a comparison. */
public final class Demo {
    private static final List<String> TABLES = List.of("customers", "products", "orders", "order_lines", "reviews");

    private static final String EXIT_SAMPLE = "routes/examples/price-history.yaml";

    /** How long a change may take to arrive before the demo goes on without it. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Home home;
    private final Stage stage;
    private final ShopDatabase shop;
    private final ShopDatabase warehouse;
    private final PrintWriter out;
    private final BooleanSupplier interrupted;
    private int scenes;

    private Demo(
            Home home,
            Stage stage,
            ShopDatabase shop,
            ShopDatabase warehouse,
            PrintWriter out,
            BooleanSupplier interrupted) {
        this.home = home;
        this.stage = stage;
        this.shop = shop;
        this.warehouse = warehouse;
        this.out = out;
        this.interrupted = interrupted;
    }

    /** Returns whether the two sides ended equal. */
    public static boolean play(Home home, PrintWriter out, BooleanSupplier interrupted)
            throws IOException, SQLException {
        return perform(home, out, interrupted, Demo::play);
    }

    /** In place of the story, keeps the shop busy under the status page until it is interrupted. */
    public static void watch(Home home, PrintWriter out, BooleanSupplier interrupted) throws IOException, SQLException {
        perform(home, out, interrupted, Demo::watch);
    }

    private static boolean perform(Home home, PrintWriter out, BooleanSupplier interrupted, Act act)
            throws IOException, SQLException {
        // The story says what the subscription would log.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.spoor", "warn");
        out.println("Starting an embedded PostgreSQL with two databases: a shop, and an empty warehouse.");
        try (Stage stage = new Stage()) {
            stage.startServer();
            try (ShopDatabase shop = stage.createDatabase("shop");
                    ShopDatabase warehouse = stage.createDatabase("warehouse");
                    InputStream schema = Demo.class.getResourceAsStream("shop.sql")) {
                shop.execute(new String(schema.readAllBytes(), UTF_8));
                out.println("Spoor runs the routes in " + home.routes() + " between them.");
                return act.on(new Demo(home, stage, shop, warehouse, out, interrupted));
            }
        }
    }

    private boolean play() throws IOException, SQLException {
        heading("The first copy creates the warehouse's tables and fills them");
        catchUp();
        compare();

        try (HomeMain main = load()) {
            SpoorOperations running = main.launch();
            await(() -> allAre(Status.State.STREAMING, running));
            for (Scene scene : Scene.WHILE_RUNNING) {
                change(scene);
                long committed = System.nanoTime();
                Rows expected = shop.query(scene.expected());
                // A table that the first copy did not create is not carried, so there is nothing to wait for.
                boolean arrived = !warehouse.query(scene.query()).columns().isEmpty()
                        && await(() -> warehouse.query(scene.query()).equals(expected));
                show(scene, arrived ? millisSince(committed) + " ms later" : "which differs from the shop");
            }
        }

        if (Files.exists(home.folder().resolve(EXIT_SAMPLE))) {
            showExit();
        }

        change(Scene.WHILE_STOPPED);
        catchUp();
        show(Scene.WHILE_STOPPED, "once Spoor has started again and caught up");

        heading("The two sides, compared row by row");
        boolean equal = compare();
        out.println("   The shop's junk:");
        out.println(styled(
                "yellow",
                indented(shop.query("select * from reviews where " + Scene.IS_JUNK)
                        .asTable())));
        out.println();
        out.println(styled(
                "bold",
                equal ? "The warehouse equals the shop, less its junk." : "The warehouse differs from the shop."));
        return equal;
    }

    private boolean watch() throws IOException, SQLException {
        try (HomeMain main = load()) {
            addExitSample(main);
            main.launch();
            StatusPage page = StatusPage.addTo(main.getCamelContext());
            await(() -> page.address().isPresent());
            URI address = page.address()
                    .orElseThrow(() -> SpoorException.misconfigured("There is no status page to watch."
                            + " Take the properties under spoor.page out, or give it a free port."));
            out.printf(
                    "%nThe shop stays busy until you press Ctrl-C. Watch it at%n%n   %s%n",
                    styled("bold", address.toString()));
            Traffic traffic = new Traffic(shop);
            while (!interrupted.getAsBoolean()) {
                traffic.beat();
                LockSupport.parkNanos(Traffic.BEAT.toNanos());
            }
            return true;
        }
    }

    /** Beside the home's routes, and so into a third database. */
    private void addExitSample(HomeMain main) throws IOException, SQLException {
        Path sample = home.folder().resolve(EXIT_SAMPLE);
        if (Files.exists(sample)) {
            try (ShopDatabase prices = stage.createDatabase("prices")) {
                main.fix("prices.url", prices.url());
            }
            String route = Files.readString(sample).replace("{{target.url}}", "{{prices.url}}");
            main.configure()
                    .setRoutesIncludePattern(
                            "file:" + Files.writeString(stage.folder().resolve("prices.yaml"), route));
        }
    }

    /** A subscription of its own, so that the home's route stays one that suits any tables. */
    private void showExit() throws IOException, SQLException {
        Scene scene = Scene.WITH_AN_EXIT;
        try (ShopDatabase prices = stage.createDatabase("prices");
                HomeMain main = load()) {
            main.fix("target.url", prices.url());
            main.configure().setRoutesExcludePattern("routes/*");
            main.configure().setRoutesIncludePattern("file:" + EXIT_SAMPLE);
            SpoorOperations running = main.launch();
            await(() -> allAre(Status.State.STREAMING, running));
            change(scene);
            await(() -> allAre(Status.State.STREAMING, running)
                    && !prices.query(scene.query()).rows().isEmpty());
            out.println("   In a third database, written by " + EXIT_SAMPLE + " in the same transaction as the rows:");
            out.println(styled("green", indented(prices.query(scene.query()).asTable())));
        }
    }

    private HomeMain load() throws IOException {
        HomeMain main = new HomeMain(home);
        main.fix(SpoorOperations.HOME, stage.folder().toString());
        main.fix("source.url", shop.url());
        main.fix("target.url", warehouse.url());
        main.fix("source.username", "postgres");
        main.fix("target.username", "postgres");
        return main;
    }

    private void catchUp() throws IOException {
        try (HomeMain main = load()) {
            main.fix(SpoorOperations.UNTIL_CAUGHT_UP, "true");
            SpoorOperations running = main.launch();
            while (!allAre(Status.State.STOPPED, running)) {
                pause();
            }
        }
    }

    private static boolean allAre(Status.State state, SpoorOperations running) {
        List<Status> subscriptions = running.glance();
        for (Status each : subscriptions) {
            if (each.state() == Status.State.FAILED) {
                throw SpoorException.stopped("The demo cannot go on, since subscription " + each.name() + " failed.");
            }
            SpoorException error = each.error();
            if (error != null && error.kind() == SpoorException.Kind.UNREACHABLE) {
                throw error;
            }
        }
        return subscriptions.stream().allMatch(each -> each.state() == state);
    }

    private void change(Scene scene) throws SQLException {
        heading(scene.title());
        out.println("   Into the shop:");
        out.println(styled("cyan", indented(scene.sql())));
        shop.execute(scene.sql());
    }

    private void show(Scene scene, String when) throws SQLException {
        out.println("   In the warehouse, " + when + ":");
        out.println(styled("green", indented(warehouse.query(scene.query()).asTable())));
    }

    /** Prints how each table compares, and returns whether all are equal. */
    private boolean compare() throws SQLException {
        List<List<String>> lines = new ArrayList<>();
        boolean allEqual = true;
        for (String table : TABLES) {
            String isJunk = table.equals("reviews") ? Scene.IS_JUNK : "false";
            Rows sent = shop.contentOf(table, "not " + isJunk);
            Rows arrived = warehouse.contentOf(table, "true");
            allEqual &= sent.equals(arrived);
            lines.add(List.of(
                    table,
                    count(shop.contentOf(table, "true")),
                    count(shop.contentOf(table, isJunk)),
                    count(arrived),
                    sent.equals(arrived) ? "equal" : "DIFFERENT"));
        }
        out.println(indented(new Rows(List.of("table", "shop", "junk", "warehouse", "values"), lines).asTable()));
        return allEqual;
    }

    private void heading(String title) {
        out.println();
        out.println(styled("bold", ++scenes + ". " + title));
    }

    private static String indented(String text) {
        return text.indent(5).stripTrailing();
    }

    private static String styled(String style, String text) {
        return Ansi.AUTO.string("@|" + style + " " + text + "|@");
    }

    private static String count(Rows table) {
        return String.format(Locale.ROOT, "%,d", table.rows().size());
    }

    private boolean await(Condition condition) throws SQLException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            if (millisSince(start) > PATIENCE.toMillis()) {
                return false;
            }
            pause();
        }
        return true;
    }

    private void pause() {
        if (interrupted.getAsBoolean()) {
            throw SpoorException.stopped("The demo was interrupted.");
        }
        LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
    }

    private static long millisSince(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime).toMillis();
    }

    private interface Act {
        boolean on(Demo demo) throws IOException, SQLException;
    }

    private interface Condition {
        boolean holds() throws SQLException;
    }
}
