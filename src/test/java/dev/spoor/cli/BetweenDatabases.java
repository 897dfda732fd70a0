package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** For the tests of a command between a source with one table and an empty target. */
abstract class BetweenDatabases {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final ScratchHome home = new ScratchHome();

    @BeforeEach
    void fillSource() {
        source.sql("create table items(id int primary key, name text); insert into items values (1, 'tea')");
    }

    void assertEqualSides() {
        assertThat(source.differencesFrom(target)).isEmpty();
    }
}
