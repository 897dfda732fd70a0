package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Proxy;
import dev.spoor.testing.Replication;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Connections break and instances overlap, and still every transaction arrives exactly once. */
class NetworkFaultsTest extends TwoDatabases {
    @AutoClose
    final Proxy toSource = new Proxy(source);

    @AutoClose
    final Proxy toTarget = new Proxy(target);

    private final Bank bank = new Bank(source);

    @BeforeEach
    void goThroughTheProxies() {
        replication.sourceOption("url", toSource.url()).sinkOption("url", toTarget.url());
    }

    @Test
    void connectionsAreCutUnderLoad() {
        replication.start().await(State.STREAMING);
        try (Bank.Load load = bank.open()) {
            for (Proxy proxy : new Proxy[] {toSource, toTarget, toSource, toTarget}) {
                bank.awaitProgressOf(target);
                proxy.cutConnections();
                assertThat(Bank.distinctSums(target)).isEqualTo(1);
            }
        }
        replication.awaitEqual(source, target);
    }

    @Test
    void aTransactionWhoseCommitWasNotConfirmedIsNotAppliedAgain() {
        replication.start().awaitEqual(source, target);
        toTarget.loseReplyToCommit(() -> Bank.transactionsIn(target) > 0);

        source.sql("insert into history values (1, 1)");

        requireExactlyOnceAfterTheLostReply();
    }

    @Test
    void aCopyWhoseCommitWasNotConfirmedIsNotMadeAgain() {
        source.sql("insert into history values (1, 1)");
        toTarget.loseReplyToCommit(
                () -> target.holds("to_regclass('history') is not null") && Bank.transactionsIn(target) > 0);

        replication.start();

        requireExactlyOnceAfterTheLostReply();
    }

    @Test
    void aSecondInstanceWaitsAndThenTakesOver() {
        replication.start().await(State.STREAMING);
        try (Replication second = Replication.between(source, target)) {
            try (Bank.Load load = bank.open()) {
                second.start().await(State.STANDBY);
                bank.awaitProgressOf(target);
                assertThat(second.status().changes()).isZero();

                replication.stop();
                second.await(State.STREAMING);
                bank.awaitProgressOf(target);
            }
            second.awaitEqual(source, target);
        }
    }

    /** The second row can arrive only after the retry, so equality then says what the retry did. */
    private void requireExactlyOnceAfterTheLostReply() {
        toTarget.awaitLostReply();
        source.sql("insert into history values (2, 2)");
        replication.awaitEqual(source, target);
    }
}
