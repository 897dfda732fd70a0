package dev.spoor.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Home;
import dev.spoor.testing.Postgres;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One transaction is larger than the heap of 128 MB. -Dtransaction.megabytes=1400 makes it larger still. */
class LargeTransactionIT {
    private static final int MEGABYTES = Integer.getInteger("transaction.megabytes", 192);

    /** Half of the bytes are in rows of 4 MB, in one run, and half in rows of 1 kB. */
    private static final int WIDE_ROWS = MEGABYTES / 8;

    private static final int NARROW_ROWS = MEGABYTES / 2 * 1024;

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final Home home = new Home(source, target, "-Xmx128m");

    @BeforeEach
    void createTable() {
        source.sql("create table cargo(id int primary key, load text)");
    }

    @Test
    void itIsStreamedAndShowsAllAtOnce() throws InterruptedException {
        home.catchUp();
        writeTheTransaction();

        Process spoor = home.run("--until-caught-up");
        Set<String> firstAndLastSeen = new HashSet<>();
        while (!spoor.waitFor(100, TimeUnit.MILLISECONDS)) {
            firstAndLastSeen.add(target.value("select count(*) from cargo where id in (1, " + NARROW_ROWS + ")"));
        }

        assertThat(spoor.exitValue()).as(home.log()).isZero();
        assertThat(firstAndLastSeen).doesNotContain("1");
        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Test
    void itIsCopied() {
        writeTheTransaction();

        home.catchUp();

        assertThat(source.differencesFrom(target)).isEmpty();
    }

    private void writeTheTransaction() {
        source.sql("""
                begin;
                insert into cargo select g, repeat(md5(g::text), 32) from generate_series(1, %1$d / 2) g;
                insert into cargo select -g, repeat(md5(g::text), 131072) from generate_series(1, %2$d) g;
                insert into cargo select g, repeat(md5(g::text), 32) from generate_series(%1$d / 2 + 1, %1$d) g;
                commit""".formatted(NARROW_ROWS, WIDE_ROWS));
    }
}
