package dev.spoor.benchmark;

import dev.spoor.testing.Database;

/** MariaDB's own replica. With no parallel threads, as by default, one thread fetches and one applies. */
final class MariaDbReplica implements Replicator {
    private final Database source;
    private final Database target;

    /** Reads the binlog from its start, which creates a database of the same name as the target's. */
    MariaDbReplica(Database source, Database target, int threads) {
        this.source = source;
        this.target = target;
        target.server().maintenance().sql("""
                drop database %s; reset master; set global slave_parallel_threads = %d;
                change master to master_host = '127.0.0.1', master_port = %d, master_user = 'root',
                  master_use_gtid = slave_pos""".formatted(
                        target.name(), threads, source.server().port()));
        drain(0);
    }

    @Override
    public double drain(int lap) {
        Database server = target.server().maintenance();
        String end = source.value("select @@gtid_binlog_pos");
        double seconds = Replicator.secondsOf(() -> {
            server.sql("start slave");
            while (!server.holds("master_gtid_wait('" + end + "', 5) = 0")) {
                if (server.value("show status like 'Slave_running'").endsWith("OFF")) {
                    throw new IllegalStateException("The replica has stopped: " + server.query("show slave status"));
                }
            }
        });
        server.sql("stop slave");
        return seconds;
    }

    @Override
    public void close() {
        // It is stopped, and goes with its server.
    }
}
