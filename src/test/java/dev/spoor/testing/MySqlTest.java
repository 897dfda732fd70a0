package dev.spoor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** Other tests pass when the comparison finds nothing, so it has to be shown to find things. */
class MySqlTest {
    @EachMySql
    void theComparisonSeesWhatCollationsAndPrintingHide(Engine engine) {
        try (Link link = Link.between(engine, Engine.MARIADB)) {
            String tables = """
                    create table a(v varchar(5)); create table b(v float); create table c(v text);
                    create table d(v int); create table e(v varbinary(2));
                    create table `same?`(`it's` text charset gbk, d date, p point, b bit(9), e enum('x'), t time(2));
                    set sql_mode = '';
                    insert into `same?` values ('表;', '0000-00-00', point(1, 2), 257, 'x', '-30:00:00.5');
                    """;
            link.source().sql(tables + """
                    insert into a values ('x'); insert into b values (1.0000001); insert into c values (null);
                    insert into d values (1), (1); insert into e values (x'fe')""");
            link.target().sql(tables + """
                    insert into a values ('X'); insert into b values (1); insert into c values ('NULL');
                    insert into d values (1); insert into e values (x'ff'); create table spoor_own(v int)""");

            assertThat(link.source().differencesFrom(link.target()))
                    .containsExactly(
                            "a[v] has on the source only [1 x (\"x\")], and on the target only [1 x (\"X\")]",
                            "b[v] has on the source only [1 x (\"1.0000001192092896\")], and on the target only [1 x (\"1\")]",
                            "c[v] has on the source only [1 x (NULL)], and on the target only [1 x (\"NULL\")]",
                            "d[v] has on the source only [2 x (\"1\")], and on the target only [1 x (\"1\")]",
                            "e[v] has on the source only [1 x (\"FE\")], and on the target only [1 x (\"FF\")]");
        }
    }

    @EachMySql
    void everydayValuesCompareWithPostgres(Engine engine) {
        try (Link link = Link.between(engine, Engine.POSTGRES)) {
            link.source().sql("""
                    create table t(n decimal(5,2), s char(4) charset gbk, b blob, at timestamp(3), ok bool);
                    insert into t select g, '表', x'00ff', '2024-01-02 03:04:05.6', true from\s""" + engine.series(1, 3));
            link.target().sql("""
                    create table t(n numeric(5,2), s char(4), b bytea, at timestamptz, ok bool);
                    insert into t select g, '表', '\\x00ff', '2024-01-02 03:04:05.6', true from generate_series(1, 3) g""");
            assertThat(link.source().differencesFrom(link.target())).isEmpty();

            link.target().sql("update t set at = at + '1 microsecond' where n = 2");
            assertThat(link.source().differencesFrom(link.target())).hasSize(1);
        }
    }

    @Test
    void aPrivateServerSurvivesACrashAndLosesItsBinlogOnRequest() {
        try (MySql server = MySql.with(Engine.MARIADB, Map.of("wait_timeout", "777"))) {
            Database database = server.createDatabase();
            database.sql("create table t(n int); insert into t values (1)");

            server.crash();
            server.start();
            server.purgeBinlog();

            assertThat(database.value("select n, @@global.wait_timeout from t")).isEqualTo("1|777");
            assertThat(database.value("show binary logs")).startsWith("binlog.000003");
        }
    }
}
