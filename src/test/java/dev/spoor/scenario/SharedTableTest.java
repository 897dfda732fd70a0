package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two subscriptions write one table, and neither may remove the other's rows. */
class SharedTableTest extends TwoDatabases {
    private static final String ROWS = "select id from sale order by id";

    @AutoClose
    final Database otherSource = Postgres.source().createDatabase();

    @AutoClose
    final Replication other = Replication.between(otherSource, target);

    @BeforeEach
    void copyTheFirst() {
        source.sql("create table sale(id int primary key); insert into sale values (1)");
        otherSource.sql("create table sale(id int primary key); insert into sale values (101)");
        replication.mustCatchUp();
    }

    @Test
    void theSecondIsRefusedUntilItMayMerge() {
        assertThat(other.mustStop()).contains("sale", "existingRows");

        other.sinkOption("existingRows", "merge").mustCatchUp();
        source.sql("update sale set id = 2");
        otherSource.sql("insert into sale values (102)");
        replication.mustCatchUp();
        other.mustCatchUp();

        assertThat(target.query(ROWS)).containsExactly("2", "101", "102");
    }

    @Test
    void aRefreshDeletesNoneOfTheOthersRowsEvenIfAsked() {
        other.sinkOption("existingRows", "merge").mustCatchUp();
        target.sql("delete from sale where id = 1");

        assertThat(String.join(" ", replication.refresh("sale", "--delete-extra")))
                .contains("(id)=(101)", otherSource.name() + " writes that table too", "undecided");

        assertThat(target.query(ROWS)).containsExactly("1", "101");
    }

    @Test
    void aTruncateOfEitherStops() {
        other.sinkOption("existingRows", "merge").mustCatchUp();
        source.sql("truncate sale");
        otherSource.sql("truncate sale");

        assertThat(replication.mustStop()).contains("sale");
        assertThat(other.mustStop()).contains("sale");
        assertThat(target.query(ROWS)).containsExactly("1", "101");
    }

    @Test
    void theSecondMayNotReplaceTheRowsOfTheFirst() {
        assertThat(other.sinkOption("existingRows", "replace").mustStop()).contains("sale");
        assertThat(target.query(ROWS)).containsExactly("1");
    }
}
