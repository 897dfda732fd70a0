package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Replication;
import org.junit.jupiter.api.Test;

class ChainedRowFiltersTest extends TwoDatabases {
    @Test
    void aRowThatTurnsCleanIsNotLostWhereAnEarlierFilterLacksItsLargeValue() {
        source.sql(
                "create table memo(id int primary key, title text, body text); alter table memo alter body set storage external;"
                        + " insert into memo values (1, '0000 junk', repeat('x', 9000))");
        try (Replication chained = Replication.of(route -> route.from(Replication.from(source))
                .to("cdc-filter:where?table=memo&keep=RAW(${body[body]} != 'void')")
                .to("cdc-filter:uselessdata?rule=0000")
                .to(Replication.to(target)))) {
            chained.mustCatchUp();
            source.sql("update memo set title = 'clean'");
            assertThat(chained.mustStop()).contains("REPLICA IDENTITY FULL");
        }
    }
}
