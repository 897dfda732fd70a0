package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Transaction;
import dev.spoor.filter.Filter;
import dev.spoor.jdbc.Sql;
import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Link;
import dev.spoor.testing.Replication;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the files in scenarios/cascades cannot say. */
class CascadesTest {
    @AutoClose
    final Link link = Link.between(Engine.MARIADB, Engine.POSTGRES);

    private final Database source = link.source();
    private final Database target = link.target();
    private final Replication replication = link.replication();

    @BeforeEach
    void createTables() {
        source.sql("""
                create table region(id int primary key);
                create table shop(id int primary key, region int, name varchar(9),
                  foreign key (region) references region(id) on delete cascade on update cascade);
                create table till(id int primary key, shop int, spare int,
                  foreign key (shop) references shop(id) on delete cascade on update cascade,
                  foreign key (spare) references till(id) on delete set null);
                insert into region values (1), (2), (3);
                insert into shop values (10, 1, 'real'), (11, 1, '0000 test'), (20, 2, 'real');
                insert into till values (100, 10, null), (110, 11, null), (200, 20, null)""");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            cdc-filter:uselessdata?rule=0000               | uselessdata may have dropped rows that others refer to
            cdc-filter:mask?columns=shop.region&with=null  | drops or changes a column of the foreign key
            cdc-filter:replicate?ignore=*.shop             | a filter drops the table
            cdc-filter:mine                                | mine does not get to see the rows
            cdc-exit:procedure:noted?events=afterDelete    | would not hear of the rows
            """)
    void aStepThatIsInTheWayStopsItUntilItIsForced(String step, String why) {
        target.sql("create procedure noted(out result int, out returnmsg text) language sql as $$ select 0, '' $$");
        replication.bean("mine", new Untouched()).steps(step).mustCatchUp();
        source.sql("insert into region values (4); delete from region where id = 1");

        assertThat(replication.mustStop()).contains(source.name() + ".shop", why, "cascades?mode=force");
        assertThat(target.query("select id from region order by id")).containsExactly("1", "2", "3", "4");

        replication.steps("cdc-filter:cascades?mode=force", step).mustCatchUp();
        assertThat(target.query("select id from region order by id")).containsExactly("2", "3", "4");
    }

    @Test
    void anExitIsNotInTheWayOfACascadeThatFindsNoRows() {
        target.sql("create procedure noted(out result int, out returnmsg text) language sql as $$ select 0, '' $$");
        replication.steps("cdc-exit:procedure:noted?events=afterDelete").mustCatchUp();

        source.sql("begin; delete from till where shop = 20; delete from shop where id = 20;"
                + " delete from region where id > 1; commit");

        link.mustEndEqual();
    }

    @Test
    void anAuditTableNeedsEachRow() {
        replication.sinkOption("mode", "audit").mustCatchUp();
        source.sql("delete from region where id = 2");

        assertThat(replication.mustStop()).contains("mode=audit", "cascades?mode=drop");

        replication.steps("cdc-filter:cascades?mode=drop").mustCatchUp();
        assertThat(target.query("select id from region where audit_type = 'DL'"))
                .containsExactly("2");
    }

    @Test
    void anyJdbcTargetWillDo() throws SQLException {
        String url = "jdbc:h2:mem:" + source.name();
        try (Connection h2 = DriverManager.getConnection(url)) {
            replication.sinkOption("url", url).mustCatchUp();
            source.sql("update region set id = 7 where id = 2; delete from region where id = 1");
            replication.mustCatchUp();

            assertThat(new Sql(h2).texts("select listagg(shop.id || ':' || region || ':' || till.id) from shop, till"))
                    .containsExactly("20:7:200");
        }
    }

    @Test
    void moreRowsThanAPageHolds() {
        source.sql("insert into shop select 1000 + g, 2, null from " + Engine.MARIADB.series(1, 21_000));
        replication.mustCatchUp();

        source.sql("update region set id = id + 10");
        link.mustEndEqual();
        source.sql("delete from region where id = 12");
        link.mustEndEqual();
    }

    /** Cascades wait and are merged, which must never show. -Dseed=N gives another history. */
    @Test
    void aRandomHistoryEndsEqual() {
        replication.mustCatchUp();
        Random random = new Random(Long.getLong("seed", 1));
        String[] statements = {
            "insert ignore into region values (#), (#)",
            "insert ignore into shop values (#, #, null), (#, #, null), (#, #, null)",
            "insert ignore into till values (#, #, null), (#, #, null), (#, #, #)",
            "update ignore till set spare = # where id = #",
            "update ignore till set shop = # where id = #",
            "update ignore shop set region = # where id = #",
            "update ignore region set id = # where id = #",
            "update ignore shop set id = # where id = #",
            "delete from region where id = #",
            "delete from shop where id = #",
            "delete from till where id = #"
        };
        for (int round = 0; round < Integer.getInteger("rounds", 2); round++) {
            StringJoiner script = new StringJoiner(";");
            for (int i = 0; i < 400; i++) {
                String statement = statements[random.nextInt(random.nextBoolean() ? 3 : statements.length)];
                script.add(
                        Pattern.compile("#").matcher(statement).replaceAll(any -> String.valueOf(random.nextInt(12))));
            }
            source.sql(script.toString());
            link.mustEndEqual();
        }
    }

    private static final class Untouched implements Filter {
        @Override
        public Transaction filter(Transaction transaction) {
            return transaction;
        }
    }
}
