package dev.spoor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Other tests pass when the comparison finds nothing, so it has to be shown to find things. */
class PostgresTest {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @Test
    void equalTablesMayDifferInOrderAndInExtraColumns() {
        source.sql("create table t(a int, \"it's?\" text); insert into t values (1, 'x;'), (2, null)");
        target.sql("create table t(extra int, \"it's?\" text, a int); insert into t values (9, null, 2), (9, 'x;', 1)");

        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void theComparisonSeesScaleNullsDuplicatesColumnsAndTables() {
        source.sql("""
                create table a as select 1.50 v; create table b as select null::text v;
                create table c as select 1 v union all select 1; create table d(v int, w int); create table e()""");
        target.sql("""
                create table a as select 1.5 v; create table b as select '' v;
                create table c as select 1 v; create table d(v int); create table f(); create table spoor_own()""");

        assertThat(source.differencesFrom(target))
                .containsExactly(
                        "public.a[v] has on the source only [1 x (1.50)], and on the target only [1 x (1.5)]",
                        "public.b[v] has on the source only [1 x ()], and on the target only [1 x (\"\")]",
                        "public.c[v] has on the source only [2 x (1)], and on the target only [1 x (1)]",
                        "public.d lacks the columns [w] on the target",
                        "public.e is only on the source",
                        "public.f is only on the target");
    }

    @Test
    void eachStatementOfAScriptCommitsByItself() {
        source.sql("""
                create table t(n int); insert into t values (1); insert into t values (2);
                begin; insert into t values (3); insert into t values (4); commit""");

        assertThat(source.value("select count(distinct xmin::text) from t")).isEqualTo("3");
    }

    @Test
    void aDatabaseGoesWithItsSlots() {
        source.sql("select pg_create_logical_replication_slot('left_behind', 'pgoutput')");
        source.close();

        assertThat(Postgres.source().maintenance().query("select slot_name from pg_replication_slots"))
                .doesNotContain("left_behind");
    }

    @Test
    void aPrivateServerSurvivesACrashAndCanBeRestored() {
        try (Postgres server = Postgres.with(Map.of("work_mem", "7MB"))) {
            Database database = server.createDatabase();
            database.sql("create table t as select 1 n");
            server.backUp();
            database.sql("insert into t values (2)");

            server.crash();
            server.start();
            assertThat(database.query("table t")).containsExactly("1", "2");

            server.restore();
            assertThat(database.query("table t")).containsExactly("1");
            assertThat(database.value("show work_mem")).isEqualTo("7MB");
        }
    }
}
