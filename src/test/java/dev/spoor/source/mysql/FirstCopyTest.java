package dev.spoor.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.jdbc.Sql;
import dev.spoor.testing.Await;
import dev.spoor.testing.EachMySql;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Unchecked;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

class FirstCopyTest extends Linked {
    private static final int ROUNDS = Integer.getInteger("rounds", 2);

    @EachMySql
    void aCopyAmongWritersIsExact(Engine engine) {
        for (int round = 0; round < ROUNDS; round++) {
            link(engine, """
                    create table t(id int primary key, n int); create table keyless(n int);
                    create table plain(id int primary key auto_increment) engine=MyISAM""");
            // Every other round has no table that needs a lock.
            String tables = round % 2 == 0 ? "t" : "*";
            AtomicBoolean done = new AtomicBoolean();
            List<CompletableFuture<Void>> writers = IntStream.range(0, 3)
                    .mapToObj(number ->
                            CompletableFuture.runAsync(() -> write(number, done), work -> new Thread(work).start()))
                    .toList();
            try {
                Await.until("the writers", () -> source.holds("(select count(*) from t) > 5"));
                replication
                        .sourceOption("tables", tables)
                        .sinkOption("conflicts", "stop")
                        .mustCatchUp();
                replication.sourceOption("tables", "*").mustCatchUp();
            } finally {
                done.set(true);
                writers.forEach(CompletableFuture::join);
            }

            mustEndEqual();
        }
    }

    @EachMySql
    void anOpenTransactionOrALongQueryHoldsNothingUp(Engine engine) throws SQLException {
        link(engine, "create table t(id int primary key); insert into t values (1)");
        try (Connection open = source.connect()) {
            new Sql(open).execute("begin; select * from t; insert into t values (2)");
            replication.mustCatchUp();
            assertThat(idsOnTarget()).containsExactly("1");
            new Sql(open).execute("commit");
        }

        mustEndEqual();
    }

    /** A lost or a repeated change shows as a conflict, or in the end. One writer uses XA. */
    private void write(int number, AtomicBoolean done) {
        String xid = "'" + source.name() + number + "'";
        Unchecked.run(() -> {
            try (Connection connection = source.connect()) {
                for (int id = number * 1_000_000; !done.get(); id++) {
                    String work = """
                            insert into t values (%1$d, 0); update t set n = n + 1 where id = %1$d - 1;
                            delete from t where id = %1$d - 5; insert into keyless values (1);""".formatted(id);
                    new Sql(connection)
                            .texts("set transaction isolation level read committed; "
                                    + (number == 0
                                            ? "xa start %1$s; %2$s xa end %1$s; xa prepare %1$s; xa commit %1$s"
                                                    .formatted(xid, work)
                                            : "begin; " + work + " commit; insert into plain values ()"));
                    Thread.sleep(1);
                }
            }
        });
    }
}
