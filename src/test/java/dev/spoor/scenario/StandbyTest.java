package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Replication;
import org.junit.jupiter.api.Test;

class StandbyTest extends TwoDatabases {

    @Test
    void aStandbyInAnotherHomeWaitsThroughAPauseAndThenTakesOver() throws InterruptedException {
        source.sql("create table items(id int primary key)");
        replication.start().await(State.STREAMING);
        try (Replication standby = Replication.between(source, target)) {
            assertThat(standby.start().await(State.STANDBY).everConnected())
                    .as("so that it outlasts the source's restart")
                    .isTrue();
            // Only after this long does an instance know that the lock is not its own.
            Thread.sleep(2500);

            String report = replication.operate(operations -> operations.pause(null));
            assertThat(report).endsWith("is paused.");
            source.sql("insert into items values (1)");
            Thread.sleep(2500);
            assertThat(standby.status().state()).isEqualTo(State.STANDBY);
            assertThat(target.query("table items")).isEmpty();

            report = standby.operate(operations -> operations.pause(null));
            assertThat(report).endsWith("pause it there too.");
            standby.operate(operations -> operations.resume(null));

            replication.stop();
            standby.awaitEqual(source, target);
        }
    }
}
