package dev.spoor.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Await;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Database;
import dev.spoor.testing.Home;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Unchecked;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Spoor is killed under load, and loses its state folder each time. -Drounds=3 makes it a dozen times, and -Dseed=N picks other moments. */
class KillIT {
    private static final int ACCOUNTS = 150_000;

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final Home home = new Home(source, target, "");

    private final Bank bank = new Bank(source, ACCOUNTS);
    private final Random random = new Random(Long.getLong("seed", 1));
    private volatile boolean reading = true;

    @Test
    void theTargetEndsEqualAndNeverShowsPartOfATransaction() {
        CompletableFuture<IntSummaryStatistics> reader;
        try (Bank.Load load = bank.open()) {
            killAfter(() -> awaitCopyOf(1), 0);
            assertThat(hasAccounts())
                    .as("the first copy was done before the kill")
                    .isFalse();
            killAfter(() -> awaitCopyOf(random.nextInt(ACCOUNTS / 2)), 0);
            killAfter(() -> Await.until("the copy of the accounts", this::hasAccounts), 20);

            // Tables are copied one by one, so they are first seen as of one moment when the stream has passed them
            // all.
            home.catchUp();
            reader = CompletableFuture.supplyAsync(this::read, work -> new Thread(work, "reader").start());

            for (int round = 0; round < Integer.getInteger("rounds", 1); round++) {
                killAfter(() -> {}, 2500);
                killAfter(() -> bank.awaitProgressOf(target), 300);
                killAfter(this::awaitAnyCommit, 50);
            }
        } catch (AssertionError e) {
            reading = false;
            throw new AssertionError(e.getMessage() + "\n" + home.log(), e);
        }
        try {
            home.catchUp();
        } finally {
            reading = false;
        }

        assertThat(source.differencesFrom(target)).isEmpty();
        assertThat(reader.join().getMax())
                .as("the most distinct sums that a reader saw")
                .isEqualTo(1);
    }

    private void killAfter(Runnable event, int atMostMillisLater) {
        home.killAfter(() -> {
            event.run();
            Unchecked.run(() -> Thread.sleep(random.nextInt(atMostMillisLater + 1)));
        });
    }

    /** A copy that is over before it is seen will do too, since the wait must end. */
    private void awaitCopyOf(int rows) {
        String copying = "exists (select from pg_stat_progress_copy where datname = current_database()"
                + " and tuples_processed >= " + rows + ")";
        Await.until("the first copy", () -> target.holds(copying) || hasAccounts());
    }

    private boolean hasAccounts() {
        return target.holds("to_regclass('accounts') is not null") && target.holds("exists (table accounts)");
    }

    /** The first commit of a run comes while it is still draining its backlog. */
    private void awaitAnyCommit() {
        long before = Bank.transactionsIn(target);
        Await.until("a commit on the target", () -> Bank.transactionsIn(target) > before);
    }

    private IntSummaryStatistics read() {
        IntSummaryStatistics distinctSums = new IntSummaryStatistics();
        while (reading) {
            distinctSums.accept(Bank.distinctSums(target));
            Unchecked.run(() -> Thread.sleep(20));
        }
        return distinctSums;
    }
}
