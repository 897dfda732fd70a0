package dev.spoor.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Await;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Database;
import dev.spoor.testing.Home;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Unchecked;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** cdc-dstime is killed under load; with -Drounds=3, a dozen times. Each row of the history has one marker, so a lost one shows. */
class PollingKillIT {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final Home home = new Home(source, target, "").polling();

    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void theTargetEndsEqual() {
        Bank bank = new Bank(source, 40_000);
        source.sql("alter table history add id bigserial primary key");
        try (Bank.Load load = bank.open()) {
            killAfter(() -> Await.until("a trigger", () -> source.holds("exists (table pg_trigger)")), 0);
            killAfter(() -> Await.until("the tables", () -> target.holds("to_regclass('history') is not null")), 1500);
            killAfter(() -> bank.awaitProgressOf(target), 0);
            for (int round = 0; round < Integer.getInteger("rounds", 1); round++) {
                source.sql("update accounts set filler = '" + round + "' where id between 1000 and 30000");
                killAfter(() -> {}, 2000);
                killAfter(this::awaitAnyCommit, 50);
                source.sql("delete from history where id % 7 = " + round);
                killAfter(this::awaitAnyCommit, 400);
            }
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + "\n" + home.log(), e);
        }

        home.catchUp();

        assertThat(source.differencesFrom(target)).isEmpty();
        assertThat(home.log()).as("markers alone did it").doesNotContain("reconcile");
    }

    private void killAfter(Runnable event, int atMostMillisLater) {
        home.killAfter(() -> {
            event.run();
            Unchecked.run(() -> Thread.sleep(random.nextInt(atMostMillisLater + 1)));
        });
    }

    private void awaitAnyCommit() {
        String newest = "select max(id) from history";
        String before = target.value(newest);
        Await.until("a commit on the target", () -> !target.value(newest).equals(before));
    }
}
