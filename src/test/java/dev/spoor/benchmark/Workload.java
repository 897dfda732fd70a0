package dev.spoor.benchmark;

import java.util.List;

/**
 * A backlog to drain, as SQL.
 *
 * @param schema runs on the source and on each target
 * @param rows runs on the source before the first copy, which is not timed
 * @param transactions how often {@code transaction} is run and committed
 * @param transaction a PL/pgSQL block, in which n counts from 0
 * @param changesEach the rows that one transaction inserts, updates or deletes
 */
record Workload(String name, String schema, String rows, long transactions, String transaction, int changesEach) {
    private static final String PAYMENTS = """
            create table payments(
              id bigint primary key, account int not null, amount numeric(12,2), note text, made timestamptz)""";

    /** At scale 1 they have 2M, 1M and 1M changes. */
    static List<Workload> all(double scale) {
        return List.of(inserts(scale), pgbench(scale), updates(scale));
    }

    static Workload inserts(double scale) {
        return new Workload(
                "inserts",
                PAYMENTS,
                "",
                scaled(2_000, scale),
                "begin " + insertPayments("n * 1000 + 1", "n * 1000 + 1000") + "; end",
                1_000);
    }

    /** The tables and the built-in transaction of pgbench, at its scale factor 10. */
    private static Workload pgbench(double scale) {
        long branches = scaled(10, scale);
        return new Workload(
                "pgbench", """
                create table pgbench_branches(bid int primary key, bbalance int, filler char(88));
                create table pgbench_tellers(tid int primary key, bid int, tbalance int, filler char(84));
                create table pgbench_accounts(aid int primary key, bid int, abalance int, filler char(84));
                create table pgbench_history(tid int, bid int, aid int, delta int, mtime timestamp, filler char(22));
                alter table pgbench_history replica identity full""", """
                insert into pgbench_branches select b, 0 from generate_series(1, %1$d) b;
                insert into pgbench_tellers select t, (t - 1) / 10 + 1, 0 from generate_series(1, %1$d * 10) t;
                insert into pgbench_accounts select a, (a - 1) / 100000 + 1, 0, '' from generate_series(1, %1$d * 100000) a
                """.formatted(branches), scaled(250_000, scale), """
                declare
                  account int := 1 + floor(random() * %1$d * 100000);
                  teller int := 1 + floor(random() * %1$d * 10);
                  branch int := 1 + floor(random() * %1$d);
                  amount int := floor(random() * 10001) - 5000;
                begin
                  update pgbench_accounts set abalance = abalance + amount where aid = account;
                  update pgbench_tellers set tbalance = tbalance + amount where tid = teller;
                  update pgbench_branches set bbalance = bbalance + amount where bid = branch;
                  insert into pgbench_history values (teller, branch, account, amount, localtimestamp);
                end""".formatted(branches), 4);
    }

    static Workload updates(double scale) {
        long rows = scaled(1_000_000, scale);
        return new Workload(
                "updates",
                PAYMENTS,
                insertPayments("1", String.valueOf(rows)),
                scaled(100_000, scale),
                """
                declare chosen bigint;
                begin
                  for i in 1..10 loop
                    chosen := 1 + floor(random() * %d);
                    update payments set amount = amount + 1, made = now() where id = chosen;
                  end loop;
                end""".formatted(rows),
                10);
    }

    /** Updates each of a million rows once. The stride from one key to the next must be 1 or a prime. */
    static Workload updatesOfEachRow(String name, double scale, long stride) {
        long transactions = scaled(1_000, scale);
        return new Workload(
                name,
                PAYMENTS,
                insertPayments("1", String.valueOf(transactions * 1_000)),
                transactions,
                """
                begin
                  update payments set amount = amount + 1, made = now() where id = any (array(
                    select 1 + mod(i::bigint * %d, %d) from generate_series(n * 1000, n * 1000 + 999) i));
                end""".formatted(stride, transactions * 1_000),
                1_000);
    }

    private static String insertPayments(String first, String last) {
        return "insert into payments select id, id % 50000, id % 100000 / 100.0, md5(id::text), now()"
                + " from generate_series(" + first + ", " + last + ") id";
    }

    static long scaled(long amount, double scale) {
        return Math.max(1, Math.round(amount * scale));
    }

    long changes() {
        return transactions * changesEach;
    }

    /** The script that writes the backlog. It runs inside the server, with the same random numbers each time. */
    String backlog() {
        return """
                set synchronous_commit = off; select setseed(0.5);
                do $$ begin for n in 0..%d loop %s; commit; end loop; end $$""".formatted(transactions - 1, transaction);
    }
}
