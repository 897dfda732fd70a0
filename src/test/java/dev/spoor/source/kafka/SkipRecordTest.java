package dev.spoor.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Await;
import dev.spoor.testing.Replication;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkipRecordTest extends WithTopics {

    @Test
    void aRecordThatCannotBeReadOrAppliedIsSkipped() {
        Replication writer = writer("&format=spoor&partitions=1");
        Replication applier = applier("&format=spoor");
        source.sql("create table items(id int primary key, name text); insert into items values (1, 'a')");
        writer.mustCatchUp();
        applier.mustCatchUp();
        target.sql("alter table items add check (name <> 'bad')");
        send(items, 0, "key", "hunter2, and no JSON");

        assertThat(applier.mustStop()).contains("cannot take the record");
        assertThat(applier.report().error().culprit().position()).startsWith(items + "-0@");
        source.sql("insert into items values (2, 'bad'), (3, 'c')");
        writer.mustCatchUp();
        assertThat(applier.report().lag().entries()).isGreaterThanOrEqualTo(3);
        applier.skip();
        assertThat(applier.start().awaitStop()).contains("items_name_check");
        applier.skip();

        Await.until(
                "the rest",
                () -> target.query("select name from items order by id").equals(List.of("a", "c")));
        assertThat(applier.skipped()).singleElement().asString().contains("bad");
        applier.operate(operations -> operations.pause(null));
        assertThat(applier.report().state()).isEqualTo(State.PAUSED);
        source.sql("insert into items values (2000, 'd'); delete from items where id = 2");
        writer.mustCatchUp();
        applier.operate(operations -> operations.resume(null));
        applier.awaitEqual(source, target);
    }
}
