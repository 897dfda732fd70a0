package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunTest extends BetweenDatabases {
    private static final String TIMER = HomeLoadingTest.yaml("tick").replace("direct:", "timer:");

    @AutoClose
    final ClosedPort nobody = new ClosedPort();

    /** The other examples need tables or brokers, and have tests of their own. */
    @ParameterizedTest
    @ValueSource(strings = {"routes/shop.yaml", "routes/examples/ShopRoute.java"})
    void eachShippedRouteCopiesAndFollows(Path route) throws IOException {
        home.with("routes/" + route.getFileName(), Files.readString(route))
                .with("application.properties", "source.url=" + source.url() + "&a=b\ntarget.url=" + target.url());

        home.call("check").assertDone();
        home.catchUp().assertDone().isEmpty();
        source.sql("insert into items values (2, 'cup'); delete from items where id = 1");
        home.catchUp().assertDone();

        assertThat(target.query("table items")).containsExactly("2|cup");
    }

    @Test
    void aRowThatTheTargetRejectsEndsTheRunWithOne() {
        home.replicating(source, target).catchUp().assertDone();
        target.sql("alter table items add check (id < 2)");
        source.sql("insert into items values (2, 'cup')");

        // A route that only others feed is no reason to stay up.
        home.with("routes/fed.yaml", HomeLoadingTest.yaml("fed")).call("run").assertStatus(1);
    }

    @Test
    void aPatternThatMatchesNoTableEndsTheRunWithTwo() {
        source.sql("drop table items");

        home.replicating(source, target).call("run").assertStatus(2);
    }

    @Test
    void aSourceOrTargetThatNeverAnswersEndsTheRunWithTwo() {
        for (String route : List.of(
                ScratchHome.route(source.name(), nobody.url(), target.url()),
                ScratchHome.route(source.name(), source.url(), nobody.url()))) {
            home.with("routes/a.yaml", route)
                    .call("run")
                    .assertRefused()
                    .contains(nobody.address())
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aWrongUrlDoesNotKeepAnotherSubscriptionFromCatchingUp() {
        home.replicating(source, target)
                .with("routes/lost.yaml", ScratchHome.route("lost", nobody.url(), target.url()));

        home.catchUp().assertRefused().contains(nobody.address());

        assertEqualSides();
    }

    @Test
    void catchingUpWaitsNeitherForOtherRoutesNorForThoseThatAreNotToStart() {
        home.replicating(source, target)
                .with("routes/tick.yaml", TIMER)
                .with(
                        "routes/idle.yaml",
                        ScratchHome.route("idle", nobody.url(), nobody.url())
                                .replace("id: idle", "autoStartup: false"));

        home.catchUp().assertDone();

        assertEqualSides();
    }

    @Test
    void catchingUpWaitsForRoutesThatCamelStartsLater() {
        home.replicating(source, target)
                .with(
                        "application.properties",
                        "camel.routeController.enabled=true\ncamel.routeController.initialDelay=200");

        home.catchUp().assertDone();

        assertEqualSides();
    }

    @Test
    void catchingUpNeedsASubscription() {
        home.with("routes/tick.yaml", TIMER)
                .catchUp()
                .assertRefused()
                .contains("No running route starts at a Spoor source");
    }

    @Test
    void anotherKindOfRouteRunsUntilCamelMainEndsIt() {
        home.with("routes/tick.yaml", TIMER.replace("timer:tick", "timer:tick?delay=100"))
                .with("application.properties", "camel.main.durationMaxMessages=1\ncamel.main.durationHitExitCode=7");

        home.call("run").assertStatus(7);
    }
}
