package dev.spoor.benchmark;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.PostgresBinaries;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * One run: both sides drain the same backlog, one after the other. Each has a new target server of its own, so neither
 * inherits the other's buffers or recycled log files.
 */
final class Race {
    /** Autovacuum would fall into one side's time by chance, and the launcher's 5 s between starts are not work. */
    static final Map<String, String> SETTINGS = Map.of("autovacuum", "off", "wal_retrieve_retry_interval", "10ms");

    private static final int START_UPS = 3;

    private final Workload workload;
    private final Database source;
    private int lap;

    private Race(Workload workload, Database source) {
        this.workload = workload;
        this.source = source;
    }

    static Result run(Workload workload, PostgresBinaries binaries, boolean spoorFirst, boolean verbose) {
        try (Postgres source = Postgres.of(binaries, SETTINGS);
                Postgres builtInTarget = Postgres.of(binaries, SETTINGS);
                Postgres spoorTarget = Postgres.of(binaries, SETTINGS)) {
            return new Race(workload, source.createDatabase())
                    .run(builtInTarget.createDatabase(), spoorTarget.createDatabase(), spoorFirst, verbose);
        }
    }

    private Result run(Database builtInTarget, Database spoorTarget, boolean spoorFirst, boolean verbose) {
        for (Database each : List.of(source, builtInTarget, spoorTarget)) {
            each.sql(workload.schema() + "; create table finish_line(lap int primary key)");
        }
        source.sql(workload.rows());
        source.sql("vacuum analyze");
        try (Replicator builtInReplicator = new BuiltInReplicator(source, builtInTarget);
                Replicator spoorReplicator = new SpoorReplicator(source, spoorTarget, verbose)) {
            Lane builtIn = new Lane("the built-in", builtInReplicator, builtInTarget);
            Lane spoor = new Lane("Spoor", spoorReplicator, spoorTarget);
            double builtInStartUp = startUp(builtIn);
            double spoorStartUp = startUp(spoor);

            source.sql("select pg_create_logical_replication_slot('decoding', 'pgoutput')");
            source.sql(workload.backlog());
            drawFinishLine();
            // First, so that both sides find the log in the page cache.
            double decoding = decodeAlone();

            String version = source.value("show server_version");
            if (spoorFirst) {
                Result.Side first = drain(spoor, spoorStartUp);
                return new Result(version, decoding, drain(builtIn, builtInStartUp), first);
            }
            return new Result(version, decoding, drain(builtIn, builtInStartUp), drain(spoor, spoorStartUp));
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

        double sourceCpu = cpuOf(source);
        double targetCpu = cpuOf(target);
        double ownCpu = CpuSeconds.ofEndedChildren();
        double raw = lane.replicator().drain(lap);
        Result.Side side = new Result.Side(
                raw,
                startUp,
                cpuOf(source) - sourceCpu,
                cpuOf(target) - targetCpu,
                CpuSeconds.ofEndedChildren() - ownCpu);

        // Or its dirty pages would be written in the other side's time.
        target.sql("checkpoint");
        List<String> differences = source.differencesFrom(target);
        if (!differences.isEmpty()) {
            throw new IllegalStateException("The target of " + lane.name() + " is wrong: " + differences);
        }
        return side;
    }

    private static double cpuOf(Database database) {
        return CpuSeconds.ofServer(database.server().pid());
    }

    private record Lane(String name, Replicator replicator, Database target) {}
}
