package dev.spoor.camel;

import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.transaction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.change.Batch;
import dev.spoor.change.RowChange;
import dev.spoor.change.Transaction;
import dev.spoor.filter.Filter;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.spi.InflightRepository;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What filters let reach a real target. */
class FiltersBetweenDatabasesTest {
    /** Too long and too random to stay inside its row, so the log leaves it out of updates. */
    static final String LARGE = "(select string_agg(md5(n::text), '') from generate_series(1, 500) n)";

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    final List<String> steps = new ArrayList<>();

    final Filter refusesThirteen = transaction -> {
        if (transaction.changes().stream()
                .anyMatch(change ->
                        change instanceof RowChange row && "13".equals(row.row().text(0)))) {
            throw new IllegalStateException("unlucky");
        }
        return transaction;
    };

    @AutoClose
    final Replication replication = Replication.of(routes -> {
        routes.getContext().getRegistry().bind("thirteen", refusesThirteen);
        routes.from(Replication.from(source)).to(steps.toArray(String[]::new)).to(Replication.to(target));
    });

    @TempDir
    Path folder;

    @Test
    void eachFilterSeesTheNamesThatTheOneBeforeGave() {
        source.sql("""
                create table crew(id int primary key, nick text, pay int, shout text generated always as (upper(nick)) stored);
                create table scratch_a(id int primary key); insert into crew values (1, 'al', 10); insert into scratch_a values (1)""");
        use("replicate,rename,dropColumnFilter?replicate.ignore=public.scratch_*&rename.definitionsFile="
                + file("public,crew,*,-,team,-\npublic,crew,nick,-,-,user") + "&dropcolumn.definitionsFile="
                + file("[{'schema': 'public', 'table': 'team', 'columns': ['pay']}]"));
        assertThat(replication.check()).isEmpty();
        assertThat(after("select 1", "table team")).containsExactly("1|al|AL");

        assertThat(after(
                        "truncate crew, scratch_a; insert into crew values (2, 'bo', 20); update crew set id = 3, nick = 'cy'",
                        "select id, \"user\", shout from team"))
                .containsExactly("3|cy|CY");
        assertThat(target.holds("to_regclass('crew') is null and to_regclass('scratch_a') is null"))
                .isTrue();
    }

    @Test
    void deletedRowsAreMarkedAndRevived() {
        source.sql(
                "create table t(id int primary key, v text); insert into t select n, 'v' || n from generate_series(1, 6) n");
        use("datamark");
        replication.mustCatchUp();
        target.sql("delete from t where id = 6");
        String marks = "select id, v, mod_type from t where mod_time > now() - interval '1 hour' order by 1";

        assertThat(after("update t set v = 'new' where id = 2; delete from t where id in (3, 4, 6)", marks))
                .containsExactly("1|v1|I", "2|new|U", "3|v3|D", "4|v4|D", "5|v5|I");
        assertThat(after("insert into t values (3, 'back'); update t set id = 4 where id = 5", marks))
                .containsExactly("1|v1|I", "2|new|U", "3|back|I", "4|v5|U");
        assertThat(after("truncate t; insert into t values (1, 'alone')", marks))
                .containsExactly("1|alone|I", "2|new|D", "3|back|D", "4|v5|D");
    }

    @Test
    void equalKeylessRowsAreMarkedOneByOne() {
        source.sql(
                "create table t(v text); alter table t replica identity full; insert into t values ('a'), ('a'), ('a')");
        use("datamark");
        replication.mustCatchUp();
        String deleteOne = "delete from t where ctid = (select min(ctid) from t);";

        assertThat(after(deleteOne + deleteOne + "update t set v = 'b'", "select v, mod_type from t order by 1"))
                .containsExactly("a|D", "a|D", "b|U");
    }

    @Test
    void hashedKeysStillJoinAndAChangedKeyStops() {
        source.sql("""
                create table member(id bigint primary key, tier text); create table loan(n int primary key, member char(9));
                insert into member values (900100, 'a'), (900200, 'b'), (900300, 'c')""");
        String mask = "mask?columns=member.id,loan.member&with=hash&key=";
        use(mask + "first-key");
        replication.mustCatchUp();

        assertThat(after("""
                insert into loan values (1, '900100'), (2, '900400'), (3, null);
                update member set id = 900400, tier = 'moved' where id = 900200; delete from member where id = 900300""", "select n, tier, length(member) from loan full join member on id = member order by 1"))
                .containsExactly("1|a|64", "2|moved|64", "3|NULL|NULL");

        use(mask + "second-key");
        assertThat(replication.mustStop())
                .contains("hashed with has changed")
                .doesNotContain("first-key", "second-key");
        use(mask + "first-key");
        assertThat(after("delete from member", "table member")).isEmpty();
    }

    @Test
    void aMisspeltMaskLetsNothingThrough() {
        source.sql("create table t(id int primary key, phone text); insert into t values (1, '555')");
        use("mask?columns=public.t.phnoe&with=null");

        assertThat(replication.check()).singleElement().asString().contains("phnoe", "Did you mean phone?");
        assertThat(replication.mustStop()).contains("phnoe");
        assertThat(target.holds("to_regclass('t') is null")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"primary key, default", "primary key, full", "not null, full"})
    void rowsCrossARowFilterInBothDirections(String key, String identity) {
        source.sql("create table t(id int " + key + ", state text, n int); alter table t replica identity " + identity);
        source.sql(
                "insert into t select n, case when n % 2 = 0 then 'hold' else 'go' end, n from generate_series(1, 8) n");
        use("skipeventbyvalue?definitionsFile="
                + file("{'public.t': {'condition': {'column': 'state', 'function': 'equals', 'value': 'hold'}}}"));
        steps.add("cdc-filter:where?table=t&keep=${body[n]} < 100");
        replication.mustCatchUp();

        assertThat(after("""
                update t set state = 'hold' where id = 1; update t set state = null where id = 2; update t set n = 0 where id in (3, 4);
                update t set n = 100 where id = 5; update t set id = 60, state = 'go' where id = 6; delete from t where id in (7, 8)""", "table t order by 1")).containsExactly("2|NULL|2", "3|go|0", "60|go|6");
    }

    @Test
    void aRowCannotEnterWithoutItsLargeValue() {
        source.sql("create table t(id int primary key, n int, doc text); insert into t select n, n, " + LARGE
                + " from generate_series(0, 1) n");
        use("where?table=t&keep=${body[n]} > 0");
        replication.mustCatchUp();
        assertThat(after("update t set n = 2 where id = 1", "select id, n, length(doc) from t"))
                .containsExactly("1|2|16000");

        source.sql("update t set n = 2 where id = 0");
        assertThat(replication.mustStop()).contains("REPLICA IDENTITY FULL");
    }

    @Test
    void aChangedRuleCopiesItsTableAgain() {
        source.sql("create table t(id int primary key, v text); insert into t values (1, 'abc'), (2, 'def')");
        use("where?table=t&keep=${body[id]} == 1");
        assertThat(after("select 1", "table t")).containsExactly("1|abc");

        use("where?table=t&keep=${body[id]} == 2");
        assertThat(after("select 1", "table t")).containsExactly("2|def");

        use("mask?columns=t.v&with=partial&keepLast=1");
        assertThat(after("select 1", "table t order by 1")).containsExactly("1|**c", "2|**f");
    }

    @Test
    void statementsAreRewrittenAndDropped() {
        source.sql("create table t(id int primary key); insert into t values (1), (2)");
        use("replacestatement,casetransform,dropstatementdata,skipeventbytype?replacestatement.definitionsFile="
                + file("[{'match': '^(CREATE TABLE .*)', 'replace': '$1 WITH (fillfactor = 90)'}]")
                + "&skipeventbytype.definitionsFile=" + file("{'PUBLIC': {'T': 'DELETE'}}"));
        replication.mustCatchUp();

        assertThat(after(
                        "delete from t where id = 1; truncate t; insert into t values (3)",
                        "select \"ID\" from \"T\" order by 1"))
                .containsExactly("1", "2", "3");
        assertThat(target.value("select reloptions from pg_class where relname = 'T'"))
                .isEqualTo("{fillfactor=90}");
    }

    @Test
    void aFailureLetsThroughTheTransactionsBeforeItAndNothingOfItsOwn() {
        source.sql("create table t(id int primary key)");
        use("thirteen");
        replication.mustCatchUp();
        source.sql(
                "insert into t values (1); insert into t values (2); insert into t values (12), (13); insert into t values (14)");

        for (int run = 0; run < 2; run++) {
            assertThat(replication.mustStop()).contains("The filter thirteen failed", "unlucky");
            assertThat(target.query("table t order by 1")).containsExactly("1", "2");
        }
    }

    @Test
    void aRouteStopsWhileATransactionIsDelayedAndLosesNothing() {
        source.sql("create table t(id int primary key)");
        use("delay?delay=3600");
        replication.start().await(State.STREAMING);
        InflightRepository inflight = replication.context().getInflightRepository();
        inflight.setInflightBrowseEnabled(true);
        source.sql("insert into t values (1)");
        Await.until(
                "the filter to wait",
                () -> inflight.browse().stream()
                        .flatMap(each -> each.getExchange().getIn().getBody(Batch.class).transactions().stream())
                        .anyMatch(transaction -> transaction.kind() == Transaction.Kind.LOG));
        replication.stop();

        assertThat(inflight.size()).isZero();
        assertThat(target.query("table t")).isEmpty();
        use("delay?delay=0");
        assertThat(after("select 1", "table t")).containsExactly("1");
    }

    @Test
    void aPastedPropertyLineStopsARouteThatHasNoFilter() {
        source.sql("create table t(id int primary key)");
        try (Replication unfiltered = Replication.of(routes -> {
            routes.getContext().getPropertiesComponent().addInitialProperty("property", "replicator.filter.x.rule=0;");
            routes.from(Replication.from(source)).to(Replication.to(target));
        })) {
            assertThat(unfiltered.mustStop()).endsWith("replicator.filter.x.rule=0");
            assertThat(source.slots()).isEmpty();
        }
    }

    private void use(String filters) {
        steps.clear();
        steps.add("cdc-filter:" + filters);
    }

    /** The rows of a query on the target, once it has caught up with these changes. */
    private List<String> after(String changes, String query) {
        source.sql(changes);
        replication.mustCatchUp();
        return target.query(query);
    }

    private Path file(String rules) {
        return Unchecked.get(
                () -> Files.writeString(Files.createTempFile(folder, "rules", ""), rules.replace('\'', '"')));
    }
}
