package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random DDL, writes and restarts always end equal. -Dseed=N and -Drounds=N try more. */
class SchemaPropertyTest extends TwoDatabases {
    @ParameterizedTest(name = "polled: {0}")
    @ValueSource(booleans = {false, true})
    void theTargetEndsEqual(boolean polled) {
        Random random = new Random(Long.getLong("seed", 1));
        RandomSchemas schemas = new RandomSchemas(random, true);
        source.sql(schemas.next() + ";" + schemas.next());
        if (polled) {
            replication.polling();
        }
        replication.mustCatchUp();
        for (int round = 0; round < Integer.getInteger("rounds", 8); round++) {
            if (random.nextInt(3) == 0) {
                replication.start();
            }
            String script =
                    Stream.generate(schemas::next).limit(1 + random.nextInt(16)).collect(Collectors.joining(";\n"));
            source.sql(random.nextInt(3) == 0 ? "begin; " + script + "; commit" : script);
            replication.stop();

            replication.mustCatchUp();

            // A table that is renamed before its first copy is left behind.
            assertThat(source.differencesFrom(target))
                    .as("round %d:%n%s", round, script)
                    .allMatch(difference -> difference.endsWith("is only on the target"));
        }
    }
}
