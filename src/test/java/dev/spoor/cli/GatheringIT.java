package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Home;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Proxy;
import dev.spoor.testing.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs routes/examples/gather.yaml in 512 MB. -Dbranches=40 -Dbranch.rows=100000 makes it a load test. */
class GatheringIT {
    private static final int BRANCHES = Integer.getInteger("branches", 3);
    private static final int ROWS = Integer.getInteger("branch.rows", 100);

    private static final String LIVE_ROWS = "select count(*), sum(id), sum(amount), max(note) from sale where ";

    @AutoClose
    final Database centre = Postgres.target().createDatabase();

    private final List<Database> branches = new ArrayList<>();

    @AfterEach
    void dropBranches() {
        branches.forEach(Database::close);
    }

    @Test
    void eachBranchHasItsOwnRowsAndADeadOneDelaysNoOther() throws IOException {
        for (int i = 0; i < BRANCHES; i++) {
            Database branch = Engine.MARIADB.source().createDatabase();
            branches.add(branch);
            branch.sql("""
                    create table sale(id int primary key, amount decimal(9,2), note varchar(200));
                    create table line(sale int, n int, primary key (sale, n),
                      foreign key (sale) references sale(id) on delete cascade);
                    insert into sale select g, g + %d, concat('门店', repeat(md5(g), 4)) from %s;
                    insert into sale values (-1, 0, '0000 test');
                    insert into line values (1, 1), (1, 2), (2, 1)""".formatted(i, Engine.MARIADB.series(1, ROWS)));
        }
        Database flaky = branches.get(0);
        // It takes connections and never answers, which costs a client far more time than a refusal.
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                Proxy network = new Proxy(flaky);
                Home home = new Home(flaky, centre, "-Xmx512m").example("gather.yaml")) {
            add(home, flaky.name(), network.url());
            Call.spoor("check", "--home", home.folder()).assertDone().contains(flaky.name());
            assertThat(centre.holds("to_regclass('sale') is null"))
                    .as("the check has started no route")
                    .isTrue();
            add(home, "a_dead_one", flaky.url(silent.getLocalPort(), "root") + "&connectTimeout=3600000");
            List<Database> others = branches.subList(1, BRANCHES);
            others.forEach(branch -> add(home, branch.name(), branch.url()));
            Process spoor = home.run();
            branches.forEach(branch -> awaitGathered(branch, spoor, home));

            network.stallConnections();
            network.cutEachAfter(0, 0);
            for (Database branch : branches) {
                branch.sql("""
                        update sale set amount = amount + 1 where id > 2; update sale set note = 'real' where id = -1;
                        update sale set note = '0000 void' where id = 2; delete from sale where id = 1""");
            }
            others.forEach(branch -> awaitGathered(branch, spoor, home));
            assertThat(marksOf(flaky, "sale where id = 1")).containsExactly("I");
            network.cutEachAfter(Long.MAX_VALUE, 0);
            network.cutConnections();
            awaitGathered(flaky, spoor, home);

            for (Database branch : branches) {
                assertThat(marksOf(branch, "sale where id < 4")).containsExactly("I", "D", "D", "U");
                assertThat(marksOf(branch, "line where true")).containsExactly("D", "D", "I");
            }
            assertThat(home.log()).doesNotContain("OutOfMemoryError", "server id");
        }
    }

    private static void add(Home home, String name, String url) {
        Map.of("template-id", "branch", "branch", name, "url", url)
                .forEach((key, value) -> home.properties("camel.route-template[" + name + "]." + key + "=" + value));
    }

    private void awaitGathered(Database branch, Process spoor, Home home) {
        String wanted = branch.value(LIVE_ROWS + "note not like '0000%'");
        Await.until(() -> "the rows of " + branch.name() + ":\n" + home.log(), () -> {
            assertThat(spoor.isAlive()).as(home::log).isTrue();
            Unchecked.run(() -> Thread.sleep(ROWS / 100));
            return centre.holds("to_regclass('sale') is not null")
                    && centre.value(LIVE_ROWS + "mod_type <> 'D' and branch = '" + branch.name() + "'")
                            .equals(wanted);
        });
    }

    private List<String> marksOf(Database branch, String rows) {
        return centre.query("select mod_type from (select * from " + rows + " and branch = '" + branch.name()
                + "' order by 2, 3) found");
    }
}
