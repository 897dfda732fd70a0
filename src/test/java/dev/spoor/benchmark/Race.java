package dev.spoor.benchmark;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.PostgresBinaries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;

/**
 * One run: the sides drain the same backlog, one after the other. Each has a new target server of its own, so none
 * inherits another's buffers or recycled log files.
 */
final class Race {
    /** Autovacuum would fall into one side's time by chance, and the launcher's 5 s between starts are not work. */
    static final Map<String, String> SETTINGS = Map.of("autovacuum", "off", "wal_retrieve_retry_interval", "10ms");

    private static final int START_UPS = 3;

    private final Workload workload;
    private final Database source;
    private int lap;
    private double decoding;

    /**
     * One side of a race.
     *
     * @param setUp runs on its target, after the workload's schema
     * @param outcome what must hold there in the end, besides equal tables
     */
    record Side(String name, String setUp, String outcome, BiFunction<Database, Database, Replicator> replicator) {}

    private Race(Workload workload, Database source) {
        this.workload = workload;
        this.source = source;
    }

    static String setting(String version) {
        return "PostgreSQL %s with fsync on and default settings, but for wal_level=logical, %s."
                .formatted(version, Report.settings(SETTINGS));
    }

    static Result run(Workload workload, PostgresBinaries binaries, boolean spoorFirst, boolean verbose) {
        Side builtIn = new Side("the built-in", "", "true", BuiltInReplicator::new);
        Side spoor = new Side("Spoor", "", "true", (source, target) -> new SpoorReplicator(source, target, verbose));
        try (Postgres server = Postgres.of(binaries, SETTINGS)) {
            Race race = new Race(workload, server.createDatabase());
            Map<Side, Result.Side> sides =
                    race.run(spoorFirst ? List.of(spoor, builtIn) : List.of(builtIn, spoor), binaries);
            return new Result(
                    race.source.value("show server_version"), race.decoding, sides.get(builtIn), sides.get(spoor));
        }
    }

    /** One side, beside nothing but the server's decoding. */
    static Result runAlone(Workload workload, PostgresBinaries binaries, Side side) {
        try (Postgres server = Postgres.of(binaries, SETTINGS)) {
            Race race = new Race(workload, server.createDatabase());
            Result.Side result = race.run(List.of(side), binaries).get(side);
            return new Result(race.source.value("show server_version"), race.decoding, null, result);
        }
    }

    /** The sides go in this order. */
    static Map<Side, Result.Side> run(Workload workload, PostgresBinaries binaries, List<Side> sides) {
        try (Postgres server = Postgres.of(binaries, SETTINGS)) {
            return new Race(workload, server.createDatabase()).run(sides, binaries);
        }
    }

    private Map<Side, Result.Side> run(List<Side> sides, PostgresBinaries binaries) {
        String schema = workload.schema() + "; create table finish_line(lap int primary key)";
        source.sql(schema);
        source.sql(workload.rows());
        source.sql("vacuum analyze; create publication " + BuiltInReplicator.NAME + " for all tables");
        List<Postgres> servers = new ArrayList<>();
        List<Lane> lanes = new ArrayList<>();
        try {
            for (Side side : sides) {
                Postgres server = Postgres.of(binaries, SETTINGS);
                servers.add(server);
                Database target = server.createDatabase();
                target.sql(schema + "; " + side.setUp());
                lanes.add(new Lane(side, side.replicator().apply(source, target), target));
            }
            double[] startUps = lanes.stream().mapToDouble(this::startUp).toArray();
            source.sql("select pg_create_logical_replication_slot('decoding', 'pgoutput')");
            source.sql(workload.backlog());
            drawFinishLine();
            // First, so that all sides find the log in the page cache.
            decoding = decodeAlone();
            Map<Side, Result.Side> results = new HashMap<>();
            for (int lane = 0; lane < lanes.size(); lane++) {
                results.put(sides.get(lane), drain(lanes.get(lane), startUps[lane]));
            }
            return results;
        } finally {
            lanes.forEach(lane -> lane.replicator().close());
            servers.forEach(Postgres::close);
        }
    }

    private double startUp(Lane lane) {
        return Report.median(DoubleStream.generate(() -> {
                    drawFinishLine();
                    return lane.replicator().drain(lap);
                })
                .limit(START_UPS)
                .toArray());
    }

    private void drawFinishLine() {
        lap++;
        source.sql("insert into finish_line values (" + lap + ")");
    }

    private double decodeAlone() {
        source.sql("checkpoint");
        return Replicator.secondsOf(() -> source.sql("""
                select count(*) from pg_logical_slot_peek_binary_changes(
                  'decoding', null, null, 'proto_version', '1', 'publication_names', '%s')""".formatted(BuiltInReplicator.NAME)));
    }

    private Result.Side drain(Lane lane, double startUp) {
        Database target = lane.target();
        target.sql("vacuum (freeze, analyze); checkpoint");
        source.sql("checkpoint");

        Result.Side side = Result.Side.of(() -> lane.replicator().drain(lap), startUp, source, target);

        lane.replicator().fillTarget();
        // Or its dirty pages would be written in the other side's time.
        target.sql("checkpoint");
        List<String> differences = source.differencesFrom(target);
        if (!differences.isEmpty() || !target.holds(lane.side().outcome())) {
            throw new IllegalStateException("The target of " + lane.side().name() + " is wrong: " + differences);
        }
        return side;
    }

    private record Lane(Side side, Replicator replicator, Database target) {}
}
