package dev.spoor.source.dstime;

import dev.spoor.change.Table;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows that were busy in every scan so far. Behind an open transaction, each may hide an earlier commit. */
final class BusyRows {
    /** A scan with more, as under a table lock, proves nothing. */
    private static final int MOST_REMEMBERED = 100_000;

    private record Busy(String table, String row) {}

    private Set<Busy> inThisScan = new HashSet<>();
    private @Nullable Set<Busy> inEveryScan;

    void add(Table table, Set<String> rows) {
        for (String row : rows) {
            Busy busy = new Busy(table.toString(), row);
            if (inEveryScan == null ? inThisScan.size() <= MOST_REMEMBERED : inEveryScan.contains(busy)) {
                inThisScan.add(busy);
            }
        }
    }

    void endScan() {
        if (inThisScan.size() <= MOST_REMEMBERED) {
            inEveryScan = inThisScan;
        }
        inThisScan = new HashSet<>();
    }

    boolean areSettled() {
        return inEveryScan != null && inEveryScan.isEmpty();
    }

    Set<String> tables() {
        return inEveryScan == null
                ? Set.of()
                : inEveryScan.stream().map(Busy::table).collect(Collectors.toCollection(TreeSet::new));
    }
}
