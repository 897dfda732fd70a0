package dev.spoor.exit;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** How a bookmark stores the commits that exits have yet to hear of: a line each, of reason, time, id and position. */
final class DueCalls {
    private DueCalls() {}

    static String write(List<Commit> commits) {
        return commits.stream()
                .map(commit -> String.join(
                        "\t", commit.reason().name(), commit.time().toString(), commit.id(), commit.position()))
                .collect(Collectors.joining("\n"));
    }

    static List<Commit> read(String stored) {
        return stored.lines()
                .map(line -> line.split("\t", -1))
                .map(parts -> new Commit(Commit.Reason.valueOf(parts[0]), parts[2], parts[3], Instant.parse(parts[1])))
                .toList();
    }
}
