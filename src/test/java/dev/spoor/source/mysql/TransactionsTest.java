package dev.spoor.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.jdbc.Sql;
import dev.spoor.testing.Await;
import dev.spoor.testing.EachMySql;
import dev.spoor.testing.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

class TransactionsTest extends Linked {
    private static final String SCHEMA = "create table t(id int primary key, s longtext)";

    /** Raise it to 1000, with -Xmx128m, for a transaction of a gigabyte. */
    private static final int MEGABYTES = Integer.getInteger("megabytes", 3);

    @EachMySql
    void xaWorkArrivesWhenItCommitsHoweverLongBeforeItWasPrepared(Engine engine) {
        link(engine, SCHEMA);
        prepare("before", 1);
        source.sql("flush binary logs");
        prepare("undone", 2);
        replication.mustCatchUp();
        prepare("between", 3);
        source.sql("create table later(id int primary key)");
        source.sql("xa start " + xid("later") + "; insert into later values (1); xa end " + xid("later")
                + "; xa prepare " + xid("later"));
        replication.mustCatchUp();
        assertThat(idsOnTarget()).isEmpty();

        source.sql("insert into t values (4, ''); flush binary logs");
        decide("rollback", "undone");
        List.of("between", "later", "before").forEach(name -> decide("commit", name));
        prepare("undone", 5);
        decide("commit", "undone");

        mustEndEqual();
        assertThat(idsOnTarget()).containsExactly("1", "3", "4", "5");
    }

    @EachMySql
    void aRejectedTransactionIsMeasuredAndSkipped(Engine engine) {
        link(engine, SCHEMA);
        replication.mustCatchUp();
        target.sql("alter table t add check (id <> 2)");
        source.sql(
                "insert into t values (1, ''); insert into t values (2, ''), (3, ''); flush binary logs; insert into t values (4, '')");

        replication.mustStop();
        assertThat(replication.report().lag().bytes()).isBetween(200L, 20_000L);
        replication.skip();
        replication.mustCatchUp();

        assertThat(idsOnTarget()).containsExactly("1", "4");
        assertThat(replication.skipped()).hasSize(2);
    }

    @EachMySql
    void whatIsRolledBackInTheLogDoesNotArrive(Engine engine) {
        link(engine, SCHEMA + "; create table trace(id int) engine=MyISAM");
        replication.mustCatchUp();
        // With GTIDs, MySQL lets no transaction write such a table.
        String lasting = engine == Engine.MYSQL
                ? "create temporary table scratch(a int); drop temporary table scratch"
                : "insert into trace values (1)";
        source.sql("""
                begin; insert into t values (1, '');
                savepoint `Outer é`; insert into t select g + 10, repeat('x', 1000) from %1$s;
                savepoint b; insert into t values (2, ''); %2$s;
                savepoint b; insert into t values (3, ''); rollback to b;
                rollback to `outer E`; insert into t values (4, '');
                savepoint b; insert into t values (5, ''); %2$s; rollback to b;
                commit;
                begin; insert into t values (6, ''); %2$s; rollback""".formatted(engine.series(1, 1500), lasting));

        mustEndEqual();
        assertThat(idsOnTarget()).containsExactly("1", "4");
    }

    @EachMySql
    void largeTransactionsArriveCompressedOrNot(Engine engine) {
        link(engine, SCHEMA);
        replication.mustCatchUp();
        String compress = engine == Engine.MYSQL ? "binlog_transaction_compression" : "global log_bin_compress";
        String rows = "insert into t select g, repeat(sha2(g, 512), 8) from %s;";
        int count = MEGABYTES * 1000;
        source.sql(rows.formatted(engine.series(1, count)));
        try {
            source.sql("set " + compress + " = on; " + rows.formatted(engine.series(count + 1, 2L * count))
                    + "update t set s = concat(s, 'x') where id < 50; delete from t where id < 9;"
                    + "create table made(id int primary key) comment '" + "long ".repeat(99)
                    + "' select id from t limit 70");
        } finally {
            source.sql("set " + compress + " = off");
        }

        mustEndEqual();
    }

    @EachMySql
    void anEventLargerThanAPacketIsReadOrPassedOver(Engine engine) {
        link(engine, SCHEMA + "; create table outside(s longtext)");
        replication.sourceOption("tables", "t").mustCatchUp();
        source.sql(
                "insert into outside values (repeat('o', 17 << 20)); insert into t values (1, repeat('i', 17 << 20))");

        replication.mustCatchUp();

        assertThat(target.value("select s = repeat('i', 17 << 20) from t")).isEqualTo("t");
    }

    @EachMySql
    void aPartialImageArrivesIfItTellsAllAndElseStops(Engine engine) {
        link(
                engine,
                "create table t(id int primary key, n int default 7, j json); insert into t values (1, 1, '[1, 2]')");
        replication.mustCatchUp();
        source.sql(
                "set binlog_row_image = minimal; update t set n = 2; set binlog_row_image = noblob; update t set n = 3");
        mustEndEqual();

        source.sql(
                engine == Engine.MYSQL
                        ? "set binlog_row_value_options = partial_json; update t set j = json_set(j, '$[0]', 5)"
                        : "set binlog_row_image = minimal; insert into t(id) values (2)");

        assertThat(replication.mustStop()).contains(source.name() + ".t", "binlog_row_", "spoor refresh");
        replication.refresh("t");
        mustEndEqual();
    }

    private void prepare(String name, int id) {
        source.sql("xa start %1$s; insert into t values (%2$d, ''); xa end %1$s; xa prepare %1$s"
                .formatted(xid(name), id));
    }

    /** MariaDB lets go of a prepared transaction a moment after its session has ended. */
    private void decide(String decision, String name) {
        Await.until("the session of " + name + " to end", () -> {
            try (Connection connection = source.connect()) {
                new Sql(connection).execute("xa " + decision + " " + xid(name));
                return true;
            } catch (SQLException unknownYet) {
                return false;
            }
        });
    }

    private String xid(String name) {
        return "'" + name + "', '" + source.name() + "', 77";
    }
}
