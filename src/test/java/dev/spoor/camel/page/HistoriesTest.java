package dev.spoor.camel.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status;
import dev.spoor.camel.page.History.Point;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoriesTest {
    final Histories histories = new Histories();

    @Test
    void eachSpanIsCoveredByABoundedNumberOfPointsThatKeepTheRateAndThePeak() {
        long seconds = Duration.ofHours(25).toSeconds();
        for (long second = 0; second <= seconds; second++) {
            sample(second, 7 * second, second == seconds - 100 ? 9.5 : 0.1);
        }
        for (Duration span : Histories.SPANS) {
            List<Point> points = histories.of("shop", span);
            assertThat(points).hasSize(History.POINTS + 1).allMatch(point -> point.changesPerSecond() == 7);
            assertThat(points.stream().mapToLong(Point::millis).sum()).isGreaterThanOrEqualTo(span.toMillis());
            assertThat(points).filteredOn(point -> point.lagMillis() == 9500).hasSize(1);
            assertThat(points).allMatch(point -> point.heldBytes() < 0);
        }
    }

    @Test
    void aReplacedRouteKeepsItsPastAndCountsFromZero() {
        sample(0, 0, 0);
        sample(2, 100, 0);
        histories.sample(List.of(), 3000);
        sample(4, 30, 0);

        assertThat(histories.of("shop", Histories.SPANS.get(0)))
                .map(Point::changesPerSecond)
                .containsExactly(50.0, 15.0);
    }

    private void sample(long second, long inserted, double lagSeconds) {
        Status status = new Status(
                "shop",
                Status.State.STREAMING,
                null,
                new Status.Lag(lagSeconds, null, null, null),
                new Status.Counts(0, inserted, 0, 0, 0, 0, 0),
                List.of(),
                null,
                null,
                List.of(),
                true);
        histories.sample(List.of(status), second * 1000);
    }
}
