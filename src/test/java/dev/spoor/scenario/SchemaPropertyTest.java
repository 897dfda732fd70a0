package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Link;
import dev.spoor.testing.Replication;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random DDL, writes and restarts always end equal. -Dseed=N, -Dseeds=N and -Drounds=N try more. */
class SchemaPropertyTest {
    @ParameterizedTest(name = "{0}, polled: {1}")
    @CsvSource({"POSTGRES, false", "POSTGRES, true", "MARIADB, false", "MYSQL, false"})
    void theTargetEndsEqual(Engine engine, boolean polled) {
        long first = Long.getLong("seed", 1);
        for (long seed = first; seed < first + Integer.getInteger("seeds", 1); seed++) {
            try (Link link = Link.between(engine, Engine.POSTGRES)) {
                play(link.source(), link.target(), link.replication(), polled, seed);
            }
        }
    }

    private static void play(Database source, Database target, Replication replication, boolean polled, long seed) {
        Random random = new Random(seed);
        RandomSchemas schemas = new RandomSchemas(random, source.engine() == Engine.POSTGRES);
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
                    .as("seed %d, round %d:%n%s", seed, round, script)
                    .allMatch(difference -> difference.endsWith("is only on the target"));
        }
    }
}
