package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status;
import dev.spoor.admin.Status.State;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.testing.Await;
import dev.spoor.testing.Replication;
import org.junit.jupiter.api.Test;

class PauseTest extends TwoDatabases {

    @Test
    void markersAndATrailWaitThroughAPause() {
        source.sql("create table items(id int primary key)");
        try (Replication both = Replication.of(route -> {
            route.from("cdc-dstime:" + source.name() + "?delay=20ms&url=RAW(" + source.url() + ")")
                    .to("cdc-trail:shop");
            route.from("cdc-trail:shop").to(Replication.to(target));
        })) {
            SpoorOperations operations = new SpoorOperations(both.start().context());
            Await.until(
                    "both to stream",
                    () -> operations.glance().stream().allMatch(each -> each.state() == State.STREAMING));

            operations.pause(source.name());
            operations.pause("shop");
            source.sql("insert into items values (1)");
            assertThat(operations.status()).extracting(Status::state).containsOnly(State.PAUSED);
            operations.resume(source.name());
            Await.until("the trail to grow", () -> operations.glance().stream().anyMatch(each -> each.changes() == 1));
            assertThat(operations.status("shop").state()).isEqualTo(State.PAUSED);
            assertThat(target.query("table items")).isEmpty();

            operations.resume("shop");
            Await.until("the row", () -> target.holds("count(*) = 1 from items"));
        }
    }
}
