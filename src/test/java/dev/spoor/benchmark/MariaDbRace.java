package dev.spoor.benchmark;

import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.MySql;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;

/** One run from MariaDB to MariaDB: its own replica and Spoor drain the same backlog, each into a new server. */
final class MariaDbRace {
    /** Each commit is durable, in the engine and in the binlog, which a replica writes too. */
    private static final Map<String, String> SETTINGS = Map.of(
            "innodb_buffer_pool_size", "1G",
            "innodb_flush_log_at_trx_commit", "1",
            "sync_binlog", "1",
            "log_slave_updates", "ON");

    private static final int START_UPS = 3;

    private static final String ORDERS = """
            create table orders(
              id bigint primary key, customer int not null, amount decimal(12,2), note varchar(40), made datetime(6)%s)""";

    private final Workload workload;
    private final Database source;
    private int lap;

    private MariaDbRace(Workload workload, Database source) {
        this.workload = workload;
        this.source = source;
    }

    /** At scale 1 they have 400,000 and 2M changes. Their transactions are MariaDB's blocks. */
    static List<Workload> workloads(double scale) {
        long rows = Workload.scaled(500_000, scale);
        long mixed = Workload.scaled(100_000, scale);
        return List.of(
                new Workload(
                        "mixed",
                        ORDERS.formatted(", index (customer), index (made)"),
                        insertOrders("seq", "seq_1_to_" + (rows + mixed)),
                        mixed,
                        """
                        update orders set amount = amount + 1, made = now(6) where id = 1 + n * 7919 mod %1$d;
                        update orders set customer = customer + 1 where id = 1 + n * 104729 mod %1$d;
                        insert into orders values (%1$d + %2$d + 1 + n, n mod 50000, 9.99, md5(n), now(6));
                        delete from orders where id = %1$d + 1 + n""".formatted(rows, mixed),
                        4),
                new Workload(
                        "inserts",
                        ORDERS.formatted(""),
                        "",
                        Workload.scaled(2_000, scale),
                        insertOrders("(n * 1000 + seq)", "seq_1_to_1000"),
                        1_000));
    }

    static String setting(String version, int threads) {
        return "MariaDB %s with a row binlog and default settings, but for %s. The replica has slave_parallel_threads=%d."
                .formatted(version, Report.settings(SETTINGS), threads);
    }

    static Result run(Workload workload, int threads, boolean spoorFirst, boolean verbose) {
        try (MySql server = MySql.of(Engine.MARIADB, SETTINGS)) {
            return new MariaDbRace(workload, server.createDatabase()).run(threads, spoorFirst, verbose);
        }
    }

    private Result run(int threads, boolean spoorFirst, boolean verbose) {
        source.sql(workload.schema() + "; create table finish_line(lap int primary key)");
        source.sql(workload.rows());
        try (Lane builtIn = new Lane((from, to) -> new MariaDbReplica(from, to, threads));
                Lane spoor = new Lane((from, to) -> new SpoorReplicator(from, to, verbose))) {
            writeBacklog();
            Result.Side first = (spoorFirst ? spoor : builtIn).drain();
            Result.Side second = (spoorFirst ? builtIn : spoor).drain();
            return new Result(
                    source.value("select version()"),
                    Double.NaN,
                    spoorFirst ? second : first,
                    spoorFirst ? first : second);
        }
    }

    /** Writing it is not timed, so the source need not wait for its disk. */
    private void writeBacklog() {
        source.sql("""
                set global sync_binlog = 0, global innodb_flush_log_at_trx_commit = 2;
                for n in 0..%d do start transaction; %s; commit; end for""".formatted(workload.transactions() - 1, workload.transaction()));
        drawFinishLine();
        settle(source);
    }

    private void drawFinishLine() {
        source.sql("insert into finish_line values (" + ++lap + ")");
    }

    /** Or its dirty pages would be written in a side's time. */
    private static void settle(Database database) {
        database.sql("set global innodb_max_purge_lag_wait = 0; flush tables orders for export; unlock tables");
    }

    private static String insertOrders(String id, String numbers) {
        return "insert into orders select %1$s, %1$s mod 50000, %1$s mod 100000 / 100, md5(%1$s), now(6) from %2$s"
                .formatted(id, numbers);
    }

    private final class Lane implements AutoCloseable {
        private final MySql server = MySql.of(Engine.MARIADB, SETTINGS);
        private final Database target = server.createDatabase();
        private final Replicator replicator;
        private final double startUp;

        Lane(BiFunction<Database, Database, Replicator> side) {
            // Spoor would create no secondary index. A replica gets the tables from the log.
            target.sql(workload.schema());
            replicator = side.apply(source, target);
            startUp = Report.median(DoubleStream.generate(() -> {
                        drawFinishLine();
                        return replicator.drain(lap);
                    })
                    .limit(START_UPS)
                    .toArray());
            settle(target);
        }

        Result.Side drain() {
            Result.Side side = Result.Side.of(() -> replicator.drain(lap), startUp, source, target);
            settle(target);
            List<String> differences = source.differencesFrom(target);
            if (!differences.isEmpty()) {
                throw new IllegalStateException("A target is wrong: " + differences);
            }
            return side;
        }

        @Override
        public void close() {
            try (server) {
                replicator.close();
            }
        }
    }
}
