package dev.spoor.testing;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/**
 * A load like pgbench's. Each transaction adds one amount to an account, a teller, a branch and a history that has no
 * key, so the four sums differ if part of one is seen, and the history shows one that is applied twice.
 */
public final class Bank {
    /** Only these are written, so that summing them stays cheap however many there are to copy. */
    private static final int ACTIVE_ACCOUNTS = 1000;

    private final Database source;

    public Bank(Database source) {
        this(source, ACTIVE_ACCOUNTS);
    }

    public Bank(Database source, int accounts) {
        this.source = source;
        Engine engine = source.engine();
        source.sql("""
                create table accounts(id int primary key, balance bigint, filler char(84));
                create table tellers(id int primary key, balance bigint);
                create table branches(id int primary key, balance bigint);
                create table history(account int, amount int);
                insert into accounts select g, 0, repeat('x', 84) from %s;
                insert into tellers select g, 0 from %s;
                insert into branches values (0, 0)""".formatted(engine.series(0, accounts - 1), engine.series(0, 9)));
        if (engine == Engine.POSTGRES) {
            source.sql("alter table history replica identity full");
        }
    }

    /** The distinct sums of the four tables at one moment: one, unless part of a transaction shows. */
    public static int distinctSums(Database database) {
        return database.query("""
                        select sum(balance) from accounts where id < %d union select sum(balance) from tellers
                        union select sum(balance) from branches union select coalesce(sum(amount), 0) from history""".formatted(ACTIVE_ACCOUNTS)).size();
    }

    public static long transactionsIn(Database database) {
        return Long.parseLong(database.value("select count(*) from history"));
    }

    /** Waits until the target has a transaction that the source does not have yet. */
    public void awaitProgressOf(Database target) {
        long now = transactionsIn(source);
        Await.until("a new transaction on the target", () -> transactionsIn(target) > now);
    }

    /** Writes until it is closed, and carries on after a restart of the source. */
    public Load open() {
        return new Load();
    }

    public final class Load implements AutoCloseable {
        private volatile boolean closed;
        private final Random random = new Random(1);
        private final CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> Unchecked.run(this::write), work -> new Thread(work, "bank").start());

        private Load() {}

        @Override
        public void close() {
            closed = true;
            writer.join();
        }

        private void write() throws SQLException, InterruptedException {
            while (!closed) {
                try (Connection connection = source.connect();
                        Statement statement = connection.createStatement()) {
                    while (!closed) {
                        statement.execute(transaction());
                        Thread.sleep(4);
                    }
                } catch (SQLException e) {
                    if (!e.getSQLState().matches("08...|57P..|70100")) {
                        throw e;
                    }
                    Thread.sleep(50);
                }
            }
        }

        private String transaction() {
            return """
                    begin;
                    update accounts set balance = balance + %2$d where id = %1$d;
                    update tellers set balance = balance + %2$d where id = %1$d %% 10;
                    update branches set balance = balance + %2$d;
                    insert into history values (%1$d, %2$d);
                    commit""".formatted(random.nextInt(ACTIVE_ACCOUNTS), 1 + random.nextInt(5000));
        }
    }
}
