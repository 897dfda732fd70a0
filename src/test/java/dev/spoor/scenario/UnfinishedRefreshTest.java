package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class UnfinishedRefreshTest extends TwoDatabases {
    @Test
    void itLeavesTheRowsAsTheyWereAndTheNextRunCompletesItAsItWasAskedFor() {
        onBoth("create table t(id int primary key, n int); insert into t values (1, 1)");
        replication.sinkOption("existingRows", "merge").mustCatchUp();
        target.sql("update t set n = 0; insert into t values (7, 0); alter table t add constraint zero check (n = 0)");

        assertThatThrownBy(() -> replication.refresh("t", "--delete-extra"))
                .hasMessageContainingAll("its next run makes it", "(id)=(1)", "zero");
        assertThat(target.query("select id, n from t order by id")).containsExactly("1|0", "7|0");

        target.sql("alter table t drop constraint zero");
        assertEqualAfterCatchingUp();
    }
}
