package dev.spoor.trail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.SchemaChange;
import dev.spoor.testing.Database;
import dev.spoor.testing.Ports;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.trail.store.Entry;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Processor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Schema changes on their way through a trail. */
class ChangingTablesTest extends AroundATrail {
    private static final String MASK = "cdc-filter:mask?with=constant&value=hidden&columns=";

    @AutoClose
    private final Database other = Postgres.target().createDatabase();

    @Test
    void aReaderThatIsBehindASinkThatWasLeftOutAndANewReaderAllEndEqualWithNoNewCopy() {
        List<String> both = List.of(Replication.to(target), Replication.to(other));
        writerOptions = "&segmentSize=1024";
        sinks = both;
        writer.mustCatchUp();
        reader.mustCatchUp();
        capture("insert into items values (3, null); insert into notes values ('b')");
        capture("alter table items add price int default 5; insert into items values (4, 'x', null)");
        capture("alter table items rename name to label; update items set price = 7 where id in (1, 4)");
        capture("alter table notes add n int default 1; delete from notes where line = 'a'");
        capture("alter table items rename to goods; update goods set label = 'rye' where id = 3");
        capture("alter table goods alter label set not null; alter table notes drop line");
        capture(
                "create table items(other text primary key); insert into items values ('new'); insert into notes values (2)");

        sinks = both.subList(0, 1);
        assertEqualAfterReading();
        assertThat(copies()).as("one for each table").isEqualTo(3);

        sinks = both;
        reader.mustCatchUp();
        assertThat(source.differencesFrom(other)).isEmpty();

        try (Database added = Postgres.target().createDatabase();
                Database fresh = Postgres.target().createDatabase();
                Replication newcomer =
                        Replication.of(route -> route.from(local("new")).to(Replication.to(fresh)))) {
            sinks = List.of(Replication.to(target), Replication.to(added));
            assertEqualAfterReading();
            newcomer.mustCatchUp();

            assertThat(source.differencesFrom(added)).isEmpty();
            assertThat(source.differencesFrom(fresh)).isEmpty();
        }
    }

    @Test
    void aRunningReaderFollowsOverHttpThoughEachChangeFailsOnceBetweenItsSinks() {
        String address = "127.0.0.1:" + Ports.free();
        writerOptions = "&token=secret&serve=" + address;
        AtomicInteger seen = new AtomicInteger();
        Processor failing = exchange -> {
            for (Object change : exchange.getMessage().getBody(Iterable.class)) {
                if (change instanceof SchemaChange && seen.incrementAndGet() % 2 == 1) {
                    throw new SocketException("cut");
                }
            }
        };
        writer.start();
        try (Replication remote = Replication.of(route -> route.from("cdc-trail:far?token=secret&url=http://" + address)
                .to(Replication.to(target))
                .process(failing)
                .to(Replication.to(other)))) {
            remote.start().awaitEqual(source, other);
            for (String change : List.of(
                    "alter table items add price int default 5; alter table items rename to goods",
                    "alter table goods alter price type bigint using price * 2")) {
                source.sql(change + "; update goods set price = price + 1 where id = 1");
                remote.awaitEqual(source, other);
            }

            assertThat(source.differencesFrom(target)).isEmpty();
            assertThat(seen).hasValueGreaterThanOrEqualTo(4);
        }
    }

    @Test
    void aReadersMaskHoldsThroughARenameAndADetach() {
        source.sql("""
                create table cards(id int primary key, name text) partition by range (id);
                create table old_cards partition of cards for values from (0) to (9); insert into cards values (1, '4111')""");
        readerSteps = List.of(MASK + "*s.name");
        writer.mustCatchUp();
        reader.mustCatchUp();
        capture("alter table items rename name to label; insert into items values (3, 'secret')");
        capture("alter table cards detach partition old_cards");

        assertThat(reader.mustStop()).contains("hides public.items.name, but not public.items.label");
        readerSteps = List.of(MASK + "items.label,cards.name");
        assertThat(reader.mustStop()).contains("hides public.cards.name, but not public.old_cards.name");
        readerSteps = List.of(MASK + "items.label,*cards.name");
        reader.mustCatchUp();

        assertThat(target.query("select label from items union select name from old_cards"))
                .containsExactly("hidden");
    }

    @Test
    void partitionsAndASwapReachAPartitionedTarget() {
        String cards = "create table cards(id int primary key) partition by list (id)";
        source.sql(cards);
        target.sql(cards);
        writer.mustCatchUp();
        reader.mustCatchUp();
        capture("create table one partition of cards for values in (1); insert into cards values (1)");
        capture("create table two partition of cards default; insert into cards values (2)");
        assertEqualAfterReading();

        capture("""
                alter table cards detach partition one;
                create table shadow(id int primary key, price int); insert into shadow values (7, 7);
                drop table items; alter table shadow rename to items""");

        assertEqualAfterReading();
    }

    @Test
    void aReaderWithStopWaitsUntilItsTargetFits() {
        readerOptions = "&schemaChanges=stop";
        writer.mustCatchUp();
        reader.mustCatchUp();
        capture("alter table items add price int default 5");

        assertThat(reader.mustStop()).contains("schemaChanges=stop", "ADD COLUMN price");
        target.sql("alter table items add price int");

        assertEqualAfterReading();
    }

    @Test
    void aChangeThatTheWriterDroppedIsDroppedForItsReaders() {
        writerSteps = List.of("cdc-filter:dropstatementdata");
        writer.mustCatchUp();
        reader.mustCatchUp();
        capture("alter table items add extra int; insert into items values (3, 'x', 7)");

        reader.mustCatchUp();

        assertThat(target.query("table items")).containsExactlyInAnyOrder("1|tea", "2|茶", "3|x");
    }

    @Test
    void aTableThatAReaderLeavesOutNeedsNoCopyAfterARename() {
        writerOptions = "&segmentSize=1024";
        readerSteps = List.of("cdc-filter:replicate?ignore=public.note*");
        writer.mustCatchUp();
        capture("insert into notes values (repeat('x', 2000))");
        reader.mustCatchUp();
        NamedTrail.in(folder()).purge(Duration.ZERO);
        capture("alter table notes rename to notes2; alter table items add price int default 5");
        reader.mustCatchUp();
        capture("insert into items values (3, 'x', 6)");

        reader.mustCatchUp();

        assertThat(target.query("select price from items order by id")).containsExactly("5", "5", "6");
    }

    @Test
    void aChangeThatTheWriterMissedIsFollowedByNameWithItsNewCopy() {
        writer.mustCatchUp();
        reader.mustCatchUp();
        writer.drop();

        capture("alter table items drop name, add price int default 5");

        assertEqualAfterReading();
    }

    private long copies() {
        List<Entry> entries = new ArrayList<>();
        NamedTrail.in(folder()).list(1, Long.MAX_VALUE, entries::add);
        return entries.stream()
                .filter(entry -> entry instanceof Entry.Part part && part.copy())
                .count();
    }
}
