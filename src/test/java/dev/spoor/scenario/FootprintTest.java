package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.admin.Status.State;
import dev.spoor.change.SpoorException;
import dev.spoor.testing.Await;
import dev.spoor.testing.Replication;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a subscription keeps on its source, and how it gives that up. */
class FootprintTest extends TwoDatabases {
    private static final String PUBLICATIONS = "select pubname, puballtables from pg_publication";

    @BeforeEach
    void createTable() {
        source.sql("create table lull(id int primary key); insert into lull values (1)");
    }

    @Test
    void checkChangesNothing() {
        assertThat(replication.check()).isEmpty();

        assertThat(source.slots()).isEmpty();
        assertThat(source.query(PUBLICATIONS)).isEmpty();
        assertThat(target.query("select relname from pg_stat_user_tables")).isEmpty();
    }

    @Test
    void catchingUpReleasesTheLogOfOtherDatabases() {
        replication.mustCatchUp();
        String released = writeToAnotherDatabase();

        replication.mustCatchUp();

        assertThat(source.holds(released)).isTrue();
        source.sql("insert into lull values (2)");
        assertEqualAfterCatchingUp();
    }

    @Test
    void anIdleSubscriptionReleasesTheLogOfOtherDatabases() {
        replication.start().awaitEqual(source, target);
        String released = writeToAnotherDatabase();

        Await.until("the slot to move on", () -> source.holds(released));

        replication.stop();
        source.sql("insert into lull values (2)");
        assertEqualAfterCatchingUp();
    }

    @Test
    void dropRemovesSlotPublicationAndBookmarkButNoRows() {
        replication.sourceOption("slot", "my_slot").sourceOption("publication", "My Publication");
        replication.mustCatchUp();
        assertThat(source.slots()).containsExactly("my_slot");
        assertThat(source.query(PUBLICATIONS)).containsExactly("My Publication|f");

        assertThat(String.join(" ", replication.drop())).contains("my_slot", "My Publication");

        assertThat(source.slots()).isEmpty();
        assertThat(source.query(PUBLICATIONS)).isEmpty();
        assertThat(target.query("table spoor_bookmark")).isEmpty();
        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void afterADropTheSubscriptionBeginsAnew() {
        replication.mustCatchUp();
        replication.drop();
        replication.drop();
        source.sql("update lull set id = 2");

        assertThat(replication.mustStop()).contains("existingRows");
        replication.sinkOption("existingRows", "replace");
        assertEqualAfterCatchingUp();
    }

    @Test
    void aRunningSubscriptionIsNotDropped() {
        replication.start().await(State.STREAMING);

        try (Replication elsewhere = Replication.between(source, target)) {
            assertThatThrownBy(elsewhere::drop).isInstanceOf(SpoorException.class);
        }

        source.sql("insert into lull values (2)");
        replication.awaitEqual(source, target);
    }

    /** Gives the condition that the slot has passed those writes. */
    private String writeToAnotherDatabase() {
        String end = source.server()
                .maintenance()
                .value(
                        "create table din as select generate_series(1, 50000); drop table din; select pg_current_wal_lsn()");
        return "confirmed_flush_lsn >= '" + end + "' from pg_replication_slots where slot_name = 'spoor_"
                + source.name() + "'";
    }
}
