package dev.spoor.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.spoor.admin.Status.State;
import dev.spoor.jdbc.Sql;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.EachMySql;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A sink on a host application's HikariCP pool. */
class PoolTest {
    private static final String POSTGRES_SESSION = """
            select concat_ws(' ', name, setting, source) from pg_settings where name not like 'plpgsql.%'
            union all select concat_ws(' ', pg_backend_pid(), current_user, current_setting('shop.tenant'))
            union all select name from pg_prepared_statements where from_sql
            union all select name from pg_cursors where is_holdable
            union all select pg_listening_channels()
            union all select concat_ws(' ', classid, objid, mode) from pg_locks
              where locktype = 'advisory' and pid = pg_backend_pid()
            union all select relname from pg_class where relnamespace = pg_my_temp_schema()
            union all select proname from pg_proc where pronamespace = pg_my_temp_schema()
            union all select typname from pg_type where typnamespace = pg_my_temp_schema()
            order by 1""";

    /** These move by themselves. */
    private static final String MYSQL_SETTINGS = """
            show session variables where variable_name not in
              ('timestamp', 'last_gtid', 'rand_seed1', 'rand_seed2', 'statement_id', 'original_commit_timestamp')
              and variable_name not like 'gtid%'""";

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final HikariDataSource pool = new HikariDataSource();

    @AutoClose
    final Replication run = Replication.of(route -> route.from(Replication.from(source))
                    .to(this.steps.toArray(String[]::new))
                    .to("cdc-jdbc:pooled?dataSource=#pool"))
            .bean("pool", pool);

    final List<String> steps = new ArrayList<>(List.of("log:pool?level=OFF"));

    @BeforeEach
    void enoughRowsForEachWayToWrite() {
        source.sql("""
                create table item(id int primary key, name text, picture bytea);
                insert into item select g, '茶 🍵 ' || g, '\\x00ff' from generate_series(1, 300) g""");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPostgresSessionGoesBackAsItCameWhateverAnExitLeftInIt(boolean autoCommit) throws SQLException {
        try (Database target = Postgres.target().createDatabase()) {
            target.sql("""
                    create function litter(out result int, out returnMsg text, a$id int) language plpgsql as $$
                    begin
                      if a$id = 300 and to_regclass('pg_temp.scratch') is null then
                        create temp table scratch(id serial primary key);
                        create temp view "a ""view" as table scratch;
                        create type pg_temp.pair as (a int, b int);
                        execute 'prepare "Litter" as select 1';
                        execute 'declare litter cursor with hold for select 1';
                        listen litter;
                        set work_mem = '9MB';
                        set lock_timeout = '9s';
                        perform pg_advisory_lock(-5), pg_advisory_lock(-5), pg_advisory_lock_shared(-1, 2);
                      end if;
                    end $$""");
            steps.add("cdc-exit:procedure:litter?events=afterInsert,afterUpdate");
            pool.setJdbcUrl(target.url() + "&reWriteBatchedInserts=true");
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(autoCommit);
            pool.setIsolateInternalQueries(true);
            pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
            pool.setConnectionInitSql("""
                    set timezone = 'Asia/Shanghai'; set lock_timeout = '7s'; set shop.tenant = 'north';
                    create temp table basket(id int); prepare own as select 2; listen orders; select pg_advisory_lock(7)""");
            List<String> before = rows(POSTGRES_SESSION);
            assertThat(before).contains("basket", "own", "orders");

            copyAndChange();

            assertThat(source.differencesFrom(target)).isEmpty();
            assertThat(disjunction(before, rows(POSTGRES_SESSION))).isEmpty();

            target.sql("alter table item add check (id > 0)");
            source.sql("insert into item values (-1)");
            assertThat(run.mustStop()).contains("item_id_check");
            assertThat(disjunction(before, rows(POSTGRES_SESSION))).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "MARIADB, jdbc:mariadb, ''",
        "MYSQL, jdbc:mariadb, &useServerPrepStmts=true",
        "MYSQL, jdbc:mysql, &rewriteBatchedStatements=true"
    })
    void aMySqlSessionGoesBackAsItCame(Engine engine, String driver, String parameters) throws SQLException {
        try (Database target = engine.target().createDatabase()) {
            pool.setJdbcUrl(target.url().replaceFirst("jdbc:\\w+", driver) + parameters);
            pool.setMaximumPoolSize(2);
            pool.setAutoCommit(false);
            pool.setConnectionInitSql("set time_zone = '+08:00', sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES', @own = 7, "
                    + (engine == Engine.MYSQL ? "transaction_isolation" : "tx_isolation") + " = 'SERIALIZABLE'");
            String state = "select connection_id(), @own, @spoor_hits, @spoor_loaded_2, release_all_locks()";
            List<String> before = ofBothSessions(state, MYSQL_SETTINGS);

            copyAndChange();

            assertThat(source.differencesFrom(target)).isEmpty();
            assertThat(ofBothSessions(state, MYSQL_SETTINGS)).containsExactlyInAnyOrderElementsOf(before);
        }
    }

    @EachMySql
    void aMySqlSessionThatAnExitUsedIsReplacedAtOnce(Engine engine) throws SQLException {
        try (Database target = engine.target().createDatabase()) {
            target.sql("""
                    create procedure litter(out result int, out returnMsg text)
                    set @litter = get_lock(database(), 0)""");
            steps.add("cdc-exit:procedure:litter?events=afterUpdate");
            pool.setJdbcUrl(target.url().replaceFirst("jdbc:\\w+", "jdbc:mariadb"));
            pool.setMaximumPoolSize(2);
            pool.setAutoCommit(false);
            pool.setConnectionInitSql("set @own = 7");

            copyAndChange();

            assertThat(ofBothSessions("select @own, @litter")).containsExactly("7|null", "7|null");
            Await.until("the exit's lock to go", () -> target.holds("is_free_lock(database())"));
        }
    }

    @Test
    void aMySqlPoolThatWouldChangeTextIsRefused() {
        try (Database target = Engine.MYSQL.target().createDatabase()) {
            pool.setJdbcUrl(target.url() + "&characterEncoding=latin1");
            pool.setMaximumPoolSize(2);

            assertThat(run.mustStop()).contains("not utf8mb4", "characterEncoding");
        }
    }

    @Test
    void aStandardSessionGoesBackAsItCame() throws SQLException {
        pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
        pool.setMaximumPoolSize(2);
        pool.setAutoCommit(false);
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        String state = "select session_id, isolation_level from information_schema.sessions";
        List<String> before = ofBothSessions(state);

        copyAndChange();

        assertThat(rows("select count(*) from item where name like '%!'")).containsExactly("200");
        assertThat(ofBothSessions(state)).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void aPoolThatIsUsedUpIsWaitedForAndALostConnectionIsReplaced() throws SQLException {
        try (Database target = Postgres.target().createDatabase()) {
            pool.setJdbcUrl(target.url());
            pool.setMaximumPoolSize(1);
            pool.setConnectionTimeout(250);
            try (Connection unused = pool.getConnection()) {
                run.start();
                Await.until("a retry", () -> run.events().contains("Make the pool larger"));
                assertThat(run.status().state()).isNotEqualTo(State.FAILED);
            }
            run.awaitEqual(source, target);

            target.sql("""
                    select pg_terminate_backend(pid) from pg_stat_activity
                    where datname = current_database() and pid <> pg_backend_pid()""");
            source.sql("delete from item where id > 5");
            run.awaitEqual(source, target);
            run.stop();

            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        }
    }

    private void copyAndChange() {
        run.mustCatchUp();
        source.sql("""
                update item set name = name || '\\''!' where id > 100; delete from item where id < 50;
                insert into item values (1, 'again')""");
        run.mustCatchUp();
    }

    private static List<String> disjunction(List<String> before, List<String> after) {
        return Stream.concat(before.stream(), after.stream())
                .filter(row -> !before.contains(row) || !after.contains(row))
                .toList();
    }

    private List<String> rows(String query) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return rows(connection, query);
        }
    }

    private List<String> ofBothSessions(String... queries) throws SQLException {
        try (Connection first = pool.getConnection();
                Connection second = pool.getConnection()) {
            List<String> rows = new ArrayList<>();
            for (String query : queries) {
                rows.addAll(rows(first, query));
                rows.addAll(rows(second, query));
            }
            return rows;
        }
    }

    private static List<String> rows(Connection connection, String query) throws SQLException {
        return new Sql(connection).list(query, row -> {
            List<String> values = new ArrayList<>();
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                values.add(row.getString(column));
            }
            return String.join("|", values);
        });
    }
}
