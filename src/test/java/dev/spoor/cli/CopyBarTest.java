package dev.spoor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status;
import dev.spoor.admin.Status.CopyProgress;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CopyBarTest {
    @Test
    void theBarFollowsTheRowsOfAllCopies() {
        assertThat(bar(new CopyProgress("a", 0, 2, 1000, 2000), null, new CopyProgress("b\n\033", 1, 2, 0, 2000)))
                .isEqualTo("Copying █████░░░░░░░░░░░░░░░ 25%  1,000 rows  table 2 of 4: a, b??");
    }

    @Test
    void pastTheEstimateItFollowsTheTables() {
        assertThat(bar(new CopyProgress("a", 1, 2, 500, 0))).contains(" 50%  500 rows  table 2 of 2");
    }

    @Test
    void withNoCopyThereIsNoBar() {
        assertThat(bar((CopyProgress) null)).isEmpty();
    }

    @Test
    void aLogLineGoesAboveTheBarAndInOnePiece() {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        PrintStream terminal = new PrintStream(screen, true, UTF_8);
        BottomLine line = new BottomLine(terminal);
        PrintStream log = new PrintStream(line.above(terminal), true, UTF_8);

        line.show("10%");
        log.print("a 日志");
        line.show("20%");
        log.print(" line\n");
        line.show("");

        assertThat(screen.toString(UTF_8).replace("\r\033[K", "<").replaceAll("\033\\[\\?7.", ""))
                .isEqualTo("<10%<20%<a 日志 line\n<20%<");
    }

    private static String bar(CopyProgress... copies) {
        return CopyBar.of(Arrays.stream(copies)
                .map(copy -> new Status(
                        "shop",
                        Status.State.COPYING,
                        null,
                        Status.Lag.UNKNOWN,
                        Status.Counts.NONE,
                        List.of(),
                        copy,
                        null,
                        List.of(),
                        true))
                .toList());
    }
}
