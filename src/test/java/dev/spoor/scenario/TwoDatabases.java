package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import org.junit.jupiter.api.AfterEach;

/** For each test, an empty source, an empty target and a route between them that has not run yet. */
abstract class TwoDatabases {
    final Database source = Postgres.source().createDatabase();
    final Database target = Postgres.target().createDatabase();
    final Replication replication = Replication.between(source, target);

    @AfterEach
    void dropDatabases() {
        replication.close();
        source.close();
        target.close();
    }

    void onBoth(String script) {
        source.sql(script);
        target.sql(script);
    }

    void assertEqualAfterCatchingUp() {
        replication.mustCatchUp();
        assertThat(source.differencesFrom(target)).isEmpty();
    }
}
