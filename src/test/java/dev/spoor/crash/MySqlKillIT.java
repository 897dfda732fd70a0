package dev.spoor.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Await;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Home;
import dev.spoor.testing.Link;
import dev.spoor.testing.Unchecked;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Spoor is killed under load, in its first copy and in the stream, and loses its state folder each time. {@link KillIT} has
 * PostgreSQL on both sides. For a long run: -Dkills=12 -Daccounts=300000 -Dseed=N -Dpairs='mysql>mysql,...'.
 */
class MySqlKillIT {
    private static final int KILLS = Integer.getInteger("kills", 1);
    private static final int ACCOUNTS = Integer.getInteger("accounts", 10_000);

    private final Random random = new Random(Long.getLong("seed", 1));

    static Stream<Object[]> pairs() {
        return Arrays.stream(System.getProperty("pairs", "mariadb>mariadb,mariadb>postgres,postgres>mariadb")
                        .split(",", -1))
                .map(pair ->
                        Arrays.stream(pair.split(">", 2)).map(Engine::named).toArray());
    }

    @ParameterizedTest(name = "{0} to {1}")
    @MethodSource("pairs")
    void theTargetEndsEqualAndNeverShowsPartOfATransaction(Engine from, Engine to) {
        try (Link link = Link.between(from, to);
                Home home = new Home(link.source(), link.target(), "")) {
            Database target = link.target();
            Bank bank = new Bank(link.source(), ACCOUNTS);
            try (Bank.Load load = bank.open()) {
                killAfter(home, () -> Await.until("the target's tables", () -> hasHistory(target)), ACCOUNTS / 200);
                for (int kill = 0; kill < KILLS; kill++) {
                    boolean inStream = kill % 2 == 0;
                    killAfter(home, inStream ? () -> awaitStream(bank, target) : () -> {}, inStream ? 300 : 3000);
                    assertThat(Bank.distinctSums(target)).isEqualTo(1);
                }
            } catch (AssertionError e) {
                throw new AssertionError(e.getMessage() + "\n" + home.log(), e);
            }
            home.catchUp();

            assertThat(link.source().differencesFrom(target)).isEmpty();
        }
    }

    private void killAfter(Home home, Runnable event, int atMostMillisLater) {
        home.killAfter(() -> {
            event.run();
            Unchecked.run(() -> Thread.sleep(random.nextInt(atMostMillisLater + 1)));
        });
    }

    /** The first new transaction may have come with a copy. From the next on, the tables are as of one moment. */
    private static void awaitStream(Bank bank, Database target) {
        bank.awaitProgressOf(target);
        bank.awaitProgressOf(target);
        for (int look = 0; look < 10; look++) {
            assertThat(Bank.distinctSums(target)).isEqualTo(1);
        }
    }

    private static boolean hasHistory(Database target) {
        String schema = target.engine() == Engine.POSTGRES ? "public" : target.name();
        return target.holds("count(*) = 1 from information_schema.tables where table_name = 'history'"
                + " and table_schema = '" + schema + "'");
    }
}
