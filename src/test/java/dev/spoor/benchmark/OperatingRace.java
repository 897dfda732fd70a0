package dev.spoor.benchmark;

import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Home;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.PostgresBinaries;
import dev.spoor.testing.Replication;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How long an operator waits: for a command with nothing to do, and for a standby. */
final class OperatingRace {

    private static final String SCHEMA = "create table items(id int primary key)";

    /** Lets the second instance start, and find that the first has the subscription. */
    private static final Duration SETTLING = Duration.ofSeconds(5);

    private final StringBuilder report = new StringBuilder("| | Seconds |\n|---|---:|\n");
    private final int runs;
    private int rows;

    private OperatingRace(int runs) {
        this.runs = runs;
    }

    static String report(int runs, PostgresBinaries binaries) {
        OperatingRace race = new OperatingRace(runs);
        try (Postgres sourceServer = Postgres.of(binaries, Race.SETTINGS);
                Postgres targetServer = Postgres.of(binaries, Race.SETTINGS)) {
            race.betweenDatabases(sourceServer.createDatabase(), targetServer.createDatabase());
            race.fromMariaDb(Engine.MARIADB.source().createDatabase(), targetServer.createDatabase());
            race.throughKafka(sourceServer.createDatabase(), targetServer.createDatabase());
        }
        return race.report.toString();
    }

    private void betweenDatabases(Database source, Database target) {
        source.sql(SCHEMA);
        try (Home home = new Home(source, target, "")) {
            home.catchUp();
            time("`run --until-caught-up` with nothing to do", home::catchUp);
            time("`status`, not running", () -> home.mustEndWith(0, "status"));
            Process first = home.run();
            passRows(source, target);
            time("`status`, running", () -> home.mustEndWith(0, "status"));
            takeOver("PostgreSQL", home, first, source, target);
        }
    }

    private void fromMariaDb(Database source, Database target) {
        source.sql(SCHEMA);
        try (Home home = new Home(source, target, "")) {
            home.catchUp();
            takeOver("MariaDB", home, home.run(), source, target);
        }
    }

    private void throughKafka(Database source, Database target) {
        source.sql(SCHEMA + "; insert into items values (0)");
        Kafka kafka = Kafka.shared();
        String topics = "cdc-kafka:" + kafka.prefix() + "?partitions=2&brokers=" + kafka.brokers();
        try (Home writer = new Home(source, target, "").routed(Replication.from(source), topics);
                Home applier = new Home(source, target, "")
                        .routed(topics.replace("partitions=2&", ""), Replication.to(target))) {
            writer.catchUp();
            applier.catchUp();
            Process writing = writer.run();
            takeOver("Kafka as the source", applier, applier.run(), source, target);
            takeOver("Kafka as the sink", writer, writing, source, target);
        }
    }

    private void takeOver(String what, Home home, Process first, Database source, Database target) {
        passRows(source, target);
        home.run();
        LockSupport.parkNanos(SETTLING.toNanos());
        double seconds = Replicator.secondsOf(() -> {
            first.destroyForcibly().onExit().join();
            passRows(source, target);
        });
        add("A standby takes over, " + what, seconds);
    }

    /** Enough to reach every partition, whichever instance had it. */
    private void passRows(Database source, Database target) {
        int first = rows + 1;
        rows += 20;
        source.sql(IntStream.rangeClosed(first, rows)
                .mapToObj(id -> "(" + id + ")")
                .collect(Collectors.joining(", ", "insert into items values ", "")));
        Await.until("the rows", () -> target.holds("count(*) = 20 from items where id >= " + first));
    }

    private void time(String what, Runnable command) {
        add(
                what,
                IntStream.range(0, runs)
                        .mapToDouble(run -> Replicator.secondsOf(command))
                        .sorted()
                        .toArray());
    }

    private void add(String what, double... seconds) {
        report.append("| ")
                .append(what)
                .append(" | ")
                .append(Report.summary(seconds))
                .append(" |\n");
    }
}
