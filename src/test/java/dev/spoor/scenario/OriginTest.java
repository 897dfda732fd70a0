package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Many branches, whose routes are the same but for their source and their origin, gather into one table. */
class OriginTest {
    private static final int BRANCHES = 6;

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    private final List<Database> sources = new ArrayList<>();
    private final List<Replication> branches = new ArrayList<>();

    @AfterEach
    void closeBranches() {
        branches.forEach(Replication::close);
        sources.forEach(Database::close);
    }

    @Test
    void branchesThatStartAtOnceShareTheTableThatOneOfThemCreates() {
        for (int branch = 0; branch < BRANCHES; branch++) {
            addBranch("b" + branch);
        }
        branches.parallelStream().forEach(Replication::start);
        branches.forEach(branch -> branch.await(State.STREAMING));

        sources.get(0).sql("truncate sale");
        sources.get(1).sql("delete from sale where id = 1");

        Await.until("both changes", () -> target.holds("count(*) = 2 * " + BRANCHES + " - 3 from sale"));
        assertThat(target.query("select branch, count(*) from sale where branch < 'b3' group by 1 order by 1"))
                .containsExactly("b1|1", "b2|2");
    }

    @Test
    void aSecondSubscriptionWithTheSameOriginIsRefused() {
        addBranch("b01").mustCatchUp();
        Database twin = sources.get(0).server().createDatabase();
        sources.add(twin);
        twin.sql("create table sale(id int primary key)");
        Replication second = Replication.between(twin, target).sinkOption("origin", "branch:b01");
        branches.add(second);

        assertThat(second.mustStop()).contains("branch:b01", "did not write");
        assertThat(second.sinkOption("existingRows", "replace").mustStop()).contains("shop writes too");
        assertThat(target.value("select count(*) from sale")).isEqualTo("2");
    }

    private Replication addBranch(String name) {
        Database source = Postgres.source().createDatabase();
        sources.add(source);
        source.sql("create type kind as enum ('a'); create table sale(id int primary key, kind kind);"
                + " insert into sale values (1), (2)");
        Replication branch =
                Replication.of(route -> route.from("cdc-postgres:shop?slot=" + source.name() + "&url=" + source.url())
                        .to("cdc-jdbc:warehouse?origin=branch:" + name + "&url=" + target.url()));
        branches.add(branch);
        return branch;
    }
}
