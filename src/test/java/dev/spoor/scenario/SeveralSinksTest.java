package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each sink keeps its own bookmark. The table has no key, so a row that came twice would show. */
class SeveralSinksTest extends TwoDatabases {
    @AutoClose
    final Database second = Postgres.target().createDatabase();

    enum Layout {
        IN_A_ROW,
        MULTICAST,
        PARALLEL_MULTICAST;

        BiConsumer<RouteDefinition, String[]> sinks() {
            return switch (this) {
                case IN_A_ROW -> RouteDefinition::to;
                case MULTICAST -> (route, uris) -> route.multicast().to(uris);
                case PARALLEL_MULTICAST ->
                    (route, uris) -> route.multicast().parallelProcessing().to(uris);
            };
        }
    }

    @BeforeEach
    void createTable() {
        source.sql(
                "create table ping(n int); alter table ping replica identity full; insert into ping values (1), (1)");
    }

    @ParameterizedTest
    @EnumSource
    void aSinkThatFailedCatchesUpAndTheOtherGetsNothingTwice(Layout layout) {
        try (Replication both = route(layout, target, second)) {
            both.mustCatchUp();
            second.sql("alter table ping add constraint small check (n < 5)");
            source.sql("insert into ping values (2), (9); insert into ping values (3)");
            assertThat(both.mustStop()).contains("ping");

            second.sql("alter table ping drop constraint small");
            requireBothEqual(both);
        }
    }

    @Test
    void aSchemaChangeThatOneSinkRefusedIsNotLost() {
        try (Replication both = route(Layout.IN_A_ROW, target, second)) {
            both.mustCatchUp();
            second.sql("create view pings as table ping");
            source.sql("alter table ping add t text default 'x', drop n; insert into ping values ('y')");
            assertThat(both.mustStop()).contains("DROP COLUMN");

            second.sql("drop view pings");
            source.sql("alter table ping add b bool default true");
            requireBothEqual(both);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSinkThatIsAddedLaterGetsItsOwnCopy(Layout layout) {
        try (Replication one = route(layout, target);
                Replication both = route(layout, second, target)) {
            one.mustCatchUp();
            source.sql("insert into ping values (2)");
            one.mustCatchUp();
            source.sql("insert into ping values (3)");
            requireBothEqual(both);

            source.sql("insert into ping values (4); delete from ping where n = 2");
            requireBothEqual(both);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSinkThatWasLeftOutForAWhileStopsTheRoute(Layout layout) {
        try (Replication one = route(layout, target);
                Replication both = route(layout, target, second)) {
            both.mustCatchUp();
            source.sql("insert into ping values (2)");
            one.mustCatchUp();
            source.sql("insert into ping values (3)");

            assertThat(both.mustStop()).contains(second.name());
            assertThat(second.query("table ping")).containsExactly("1", "1");
        }
    }

    private Replication route(Layout layout, Database... targets) {
        String[] uris = Arrays.stream(targets).map(Replication::to).toArray(String[]::new);
        return Replication.of(routes -> layout.sinks().accept(routes.from(Replication.from(source)), uris));
    }

    private void requireBothEqual(Replication both) {
        both.mustCatchUp();
        assertThat(source.differencesFrom(target)).isEmpty();
        assertThat(source.differencesFrom(second)).isEmpty();
    }
}
