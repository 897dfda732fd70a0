package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers stop, crash and go back in time. They are this class's own, since other tests would not survive that. */
class ServerFaultsTest {
    @AutoClose
    static final Postgres SOURCE_SERVER = Postgres.with(Map.of());

    /** Spoor has to ask for durable commits itself: a crash would take this server's last ones with it. */
    @AutoClose
    static final Postgres TARGET_SERVER = Postgres.with(Map.of("synchronous_commit", "off", "wal_writer_delay", "10s"));

    private final Database source = SOURCE_SERVER.createDatabase();
    private final Database target = TARGET_SERVER.createDatabase();
    private final Bank bank = new Bank(source);

    @AutoClose
    final Replication replication = Replication.between(source, target);

    @ParameterizedTest(name = "the {0}")
    @ValueSource(strings = {"source", "target"})
    void aServerIsRestartedAndThenCrashesUnderLoad(String side) {
        Postgres server = side.equals("source") ? SOURCE_SERVER : TARGET_SERVER;
        replication.start().await(State.STREAMING);
        try (Bank.Load load = bank.open()) {
            for (Runnable fault : new Runnable[] {server::stop, server::crash}) {
                bank.awaitProgressOf(target);
                fault.run();
                replication.await(State.RETRYING);
                server.start();
            }
            bank.awaitProgressOf(target);
        }
        replication.awaitEqual(source, target);
    }

    @Test
    void anIdleSubscriptionLetsItsSourceShutDown() {
        replication.start().awaitEqual(source, target);

        SOURCE_SERVER.stop();
        SOURCE_SERVER.start();

        insert(1, 1);
        replication.awaitEqual(source, target);
    }

    @ParameterizedTest(name = "and then has {0} new rows")
    @ValueSource(ints = {1, 50_000})
    void theSourceIsRestoredToAnEarlierCopy(int rowsAfterwards) {
        replication.mustCatchUp();
        SOURCE_SERVER.backUp();
        insert(1, 5000);
        replication.mustCatchUp();

        SOURCE_SERVER.restore();
        insert(2, rowsAfterwards);

        assertThat(replication.mustStop()).contains("restored");
        assertThat(target.query("select distinct account from history")).containsExactly("1");
    }

    @Test
    void theTargetIsRestoredToAnEarlierCopy() {
        replication.mustCatchUp();
        TARGET_SERVER.backUp();
        insert(1, 1);
        replication.mustCatchUp();

        TARGET_SERVER.restore();
        insert(2, 1);

        assertThat(replication.mustStop()).contains("restored");
        assertThat(target.query("table history")).isEmpty();
    }

    @Test
    void theSourceGivesUpTheLogThatTheSlotNeeds() {
        try (Postgres thrifty = Postgres.with(Map.of("max_slot_wal_keep_size", "0"))) {
            Database database = thrifty.createDatabase();
            database.sql("create table tide(n serial primary key)");
            try (Replication starved = Replication.between(database, target)) {
                starved.mustCatchUp();
                database.sql("insert into tide default values; select pg_switch_wal(); checkpoint;".repeat(2));

                assertThat(starved.mustStop()).contains("slot", "max_slot_wal_keep_size");
            }
        }
    }

    private void insert(int account, int rows) {
        source.sql("insert into history select %d, g from generate_series(1, %d) g".formatted(account, rows));
    }
}
