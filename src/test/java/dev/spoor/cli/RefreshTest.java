package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.testing.Await;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RefreshTest extends BetweenDatabases {
    @Test
    void itReachesTheRunningInstance() throws IOException {
        home.replicating(source, target).catchUp().assertDone();
        target.sql("update items set name = 'spoilt'");
        try (HomeMain running = new HomeMain(new Home(home.folder()))) {
            running.launch();

            home.call("refresh", "itms").assertRefused().contains("no table itms", "Did you mean items?");
            home.call("refresh", "items").assertDone().contains("Copied public.items: 1 row.");

            assertEqualSides();
            source.sql("insert into items values (2, 'jam')");
            Await.until("the next change", () -> source.differencesFrom(target).isEmpty());
            try (ScratchHome other = new ScratchHome()) {
                assertThat(other.replicating(source, target)
                                .call("refresh", "items")
                                .assertStatus(1)
                                .err())
                        .contains("that instance's home");
            }
        }
        home.call("events").assertDone().contains("A refresh was asked for, of public.items.");
    }

    @Test
    void aloneItRunsOnlyItsOwnRouteAndThoseThatItFeeds() {
        home.with("routes/trail.yaml", """
                - from:
                    uri: cdc-postgres:%s
                    parameters: {url: "%s"}
                    steps:
                      - to: direct:keep
                - from:
                    uri: direct:keep
                    steps:
                      - to: cdc-trail:kept
                - from:
                    uri: cdc-trail:kept
                    steps:
                      - to: {uri: "cdc-jdbc:warehouse", parameters: {url: "%s"}}
                """.formatted(source.name(), source.url(), target.url()));
        home.catchUp().assertDone();
        target.sql(
                "update items set name = 'spoilt'; alter table items add remark text; update items set remark = 'mine'");

        home.call("refresh", "items").assertRefused().contains("Name one subscription");
        home.call("refresh", "items", "--subscription", "kept")
                .assertRefused()
                .contains("the subscription that writes it");
        home.call("refresh", "items", "--subscription", source.name()).assertDone();

        assertThat(target.value("select name from items")).isEqualTo("spoilt");
        home.catchUp().assertDone();
        assertThat(target.value("select name || remark from items")).isEqualTo("teamine");
    }

    @Test
    void keptRowsGiveStatusOne() {
        target.sql("create table items(id int primary key, name text); insert into items values (7, 'old')");
        home.with("routes/shop.yaml", """
                - from:
                    uri: cdc-postgres:%s
                    parameters: {url: "%s"}
                    steps:
                      - to: {uri: "cdc-jdbc:warehouse", parameters: {url: "%s", existingRows: merge}}
                """.formatted(source.name(), source.url(), target.url()));
        home.catchUp().assertDone();

        assertThat(home.call("refresh", "items").assertStatus(1).out())
                .contains("(id)=(7)", "existingRows=merge", "'spoor refresh public.items --delete-extra'");
        home.call("refresh", "items", "--delete-extra").assertDone();

        assertEqualSides();
    }
}
