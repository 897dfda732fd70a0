package dev.spoor.source.dstime.iris;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.source.dstime.iris.Schedule.Outcome;
import dev.spoor.source.dstime.iris.Schedule.Setting;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real poller and adapter under seeded schedules. {@code -Diris.seeds=N} runs more of them. */
class ProtocolTest {
    private static final int SEEDS = Integer.getInteger("iris.seeds", 20);

    @ParameterizedTest
    @EnumSource
    void theTargetEndsEqualAndNeverSeesWhatIsNotCommitted(Setting setting) {
        for (long seed = 0; seed < SEEDS; seed++) {
            Outcome outcome = Schedule.run(seed, Variant.SOUND, setting);

            assertThat(outcome.target()).as("the target with seed %d", seed).isEqualTo(outcome.source());
            assertThat(outcome.dirtyValues())
                    .as("uncommitted values with seed %d", seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = "SOUND", mode = EnumSource.Mode.EXCLUDE)
    void aBrokenVariantLeavesTheTargetWrong(Variant variant) {
        long seed = LongStream.range(0, 2_000)
                .filter(each ->
                        !Schedule.run(each, variant, Setting.CLOCK_BUCKETS).endsEqual())
                .findFirst()
                .orElseThrow(() -> new AssertionError("No schedule shows what is wrong with " + variant));

        assertThat(Schedule.run(seed, Variant.SOUND, Setting.CLOCK_BUCKETS).endsEqual())
                .isTrue();
    }
}
