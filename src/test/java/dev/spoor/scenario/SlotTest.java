package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.change.Batch;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What happens to the slot and the publication while Spoor is at work, and how a backlog is read. */
class SlotTest extends TwoDatabases {
    @Test
    void aSlotThatIsMovedOnDuringACopyIsAGap() {
        // More than the queue takes, so that the copy is still being read when its first batch arrives.
        source.sql("create table wide(id int primary key, filler text);"
                + " insert into wide select n, repeat('x', 1000000) from generate_series(1, 160) n");
        AtomicBoolean moved = new AtomicBoolean();
        try (Replication meddled = Replication.of(route -> route.from(Replication.from(source))
                .process(exchange -> {
                    if (exchange.getIn().getBody(Batch.class).size() > 0 && !moved.getAndSet(true)) {
                        source.sql("insert into wide values (0, 'passed over');"
                                + " select pg_replication_slot_advance('spoor_" + source.name()
                                + "', pg_current_wal_insert_lsn())");
                    }
                })
                .to(Replication.to(target)))) {
            assertThat(meddled.start().awaitStop()).contains("past the bookmark");
        }
    }

    @Test
    void workTablesThatComeAndGoStopNothing() {
        source.sql("create table lasting(id int primary key)");
        replication.start().await(State.STREAMING);
        for (int n = 0; n < 60; n++) {
            source.sql("create table work" + n + "(id int primary key); insert into work" + n + " values (1);"
                    + " insert into lasting values (" + n + "); select pg_sleep(0.03); drop table work" + n);
        }
        Await.until(
                () -> "all rows in " + replication.status(),
                () -> target.value("select count(*) from lasting").equals("60"));
    }

    /** With slots to spare it reads ahead; with one, chunk by chunk; with none, or no room for its files, by the stream. */
    @ParameterizedTest
    @CsvSource({"10, -1", "2, -1", "1, -1", "10, 1MB"})
    void aBacklogOfSeveralChunksArrivesOnce(String slots, String temporaryFiles) {
        try (Postgres server =
                        Postgres.with(Map.of("max_replication_slots", slots, "temp_file_limit", temporaryFiles));
                Database busy = server.createDatabase();
                Replication backlog = Replication.between(busy, target)) {
            busy.sql("create table ledger(n int, filler text); alter table ledger replica identity full");
            backlog.mustCatchUp();
            busy.sql(
                    "do $$ begin for t in 1..400 loop"
                            + " insert into ledger select t, repeat('x', 1500) from generate_series(1, 100); commit; end loop; end $$");
            assertThat(backlog.mustCatchUp().changes()).isEqualTo(40_000);
            assertThat(target.value("select count(*), sum(n) from ledger")).isEqualTo("40000|8020000");
            Await.until("only the subscription's own slot", () -> busy.slots().size() == 1);
            assertThat(busy.holds(
                            "(select pg_current_wal_lsn() - confirmed_flush_lsn < 1e6 from pg_replication_slots)"))
                    .isTrue();
        }
    }
}
