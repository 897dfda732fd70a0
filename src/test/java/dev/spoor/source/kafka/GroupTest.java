package dev.spoor.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Await;
import dev.spoor.testing.Bank;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Unchecked;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

/** Several instances in one consumer group. */
class GroupTest extends WithTopics {
    @Test
    void instancesComeAndGoUnderLoadAndEachChangeArrivesOnce() {
        Bank bank = new Bank(source, 1000);
        source.sql("create table items(id serial primary key)");
        Replication writer = writer("&format=spoor&partitions=4").start();
        writer.await(State.STREAMING);
        Replication first = applier("&format=spoor").start();
        first.await(State.STREAMING);
        Replication second = applier("&format=spoor");

        try (Bank.Load load = bank.open()) {
            for (Replication leaving : new Replication[] {second, first}) {
                (first.isStarted() ? second : first).start();
                Await.until(
                        "both instances to apply changes",
                        () -> IntStream.of(lanesOf(first), lanesOf(second)).allMatch(lanes -> lanes == 2)
                                && first.status().changes() > 0
                                && second.status().changes() > 0);
                source.sql("truncate items; insert into items select from generate_series(1, 20)");
                bank.awaitProgressOf(target);
                leaving.stop();
                bank.awaitProgressOf(target);
            }
        }

        second.awaitEqual(source, target);
        assertThat(second.status().conflicts()).isZero();
    }

    @Test
    void catchingUpWaitsForTheLanesOfOthersAndKafkaShowsTheOffsets() {
        kafka.createTopic(items, 4);
        sendItem("c", 0, "first");
        Replication staying = applier("").start();
        staying.await(State.STREAMING);
        IntStream.range(1, 40).forEach(id -> sendItem("c", id, "x"));

        applier("").mustCatchUp();

        assertThat(target.value("select count(*) from items")).isEqualTo("40");
        Await.until("the group's offsets", () -> committedOffsets() == 40);
        assertThatThrownBy(applier("")::drop).hasMessageContaining("has members");
    }

    @Test
    void aMemberWithAnotherTargetIsRefused() {
        kafka.createTopic(items, 2);
        IntStream.range(0, 10).forEach(id -> sendItem("c", id, "x"));
        Replication first = applier("").start();
        first.await(State.STREAMING);

        try (Database other = Postgres.target().createDatabase()) {
            Replication stray = run(route -> route.from(topics("")).to(Replication.to(other)))
                    .start();
            assertThat(stray.awaitStop()).contains("another member of the group spoor." + prefix, "groupId");
        }

        IntStream.range(10, 20).forEach(id -> sendItem("c", id, "x"));
        Await.until("all rows", () -> target.holds("(select count(*) from items) = 20"));
    }

    @Test
    void anInstanceOutsideTheGroupWaitsForEachLane() {
        kafka.createTopic(items, 2);
        IntStream.range(0, 10).forEach(id -> sendItem("c", id, "x"));
        Replication first = applier("", "&mode=audit").start();
        first.await(State.STREAMING);

        Replication rival =
                applier("&groupId=" + prefix + "-rival", "&mode=audit").start();
        Await.until("the rival to wait", () -> rival.status().error() != null);
        assertThat(rival.status().state()).isEqualTo(State.STANDBY);
        IntStream.range(10, 20).forEach(id -> sendItem("c", id, "x"));
        first.stop();
        rival.stop();
        rival.mustCatchUp();

        assertThat(target.value("select count(*), count(distinct id) from items"))
                .isEqualTo("20|20");
    }

    private static int lanesOf(Replication instance) {
        String position = instance.status().position();
        return position == null ? 0 : position.split(", ", -1).length;
    }

    private long committedOffsets() {
        return Unchecked.get(() -> kafka.admin()
                        .listConsumerGroupOffsets("spoor." + prefix)
                        .partitionsToOffsetAndMetadata()
                        .get())
                .values()
                .stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }
}
