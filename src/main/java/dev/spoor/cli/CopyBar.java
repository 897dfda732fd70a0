package dev.spoor.cli;

import dev.spoor.admin.Status;
import dev.spoor.admin.Status.CopyProgress;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of the progress bar. */
final class CopyBar {
    private static final int CELLS = 20;

    private CopyBar() {}

    /** One bar for all running copies; empty when none runs. */
    static String of(List<Status> subscriptions) {
        List<CopyProgress> copies = subscriptions.stream()
                .flatMap(subscription -> Stream.ofNullable(subscription.copy()))
                .toList();
        if (copies.isEmpty()) {
            return "";
        }
        long rows = copies.stream().mapToLong(CopyProgress::rows).sum();
        long estimate = copies.stream().mapToLong(CopyProgress::estimatedRows).sum();
        int tables = copies.stream().mapToInt(CopyProgress::tables).sum();
        int tablesDone = copies.stream().mapToInt(CopyProgress::tablesDone).sum();
        // An estimate that has been passed says nothing about what is left.
        long percent = rows < estimate ? 100 * rows / estimate : Math.min(99, 100L * tablesDone / Math.max(1, tables));
        int filled = (int) (percent * CELLS / 100);
        return String.format(
                Locale.ROOT,
                "Copying %s%s %2d%%  %,d rows  table %d of %d: %s",
                "█".repeat(filled),
                "░".repeat(CELLS - filled),
                percent,
                rows,
                Math.min(tablesDone + 1, tables),
                tables,
                copies.stream()
                        .map(copy -> copy.table().replaceAll("\\p{Cc}", "?"))
                        .collect(Collectors.joining(", ")));
    }
}
