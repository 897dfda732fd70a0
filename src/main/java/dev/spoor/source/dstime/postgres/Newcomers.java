package dev.spoor.source.dstime.postgres;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the tables that appear during a run from holding the others up, until they can be marked. */
final class Newcomers {
    /** A migration often creates a table first and its key a moment later. */
    private static final Duration TIME_TO_GET_A_KEY = Duration.ofMinutes(1);

    private final Sql sql;
    private @Nullable Long keylessSince;
    private Set<String> writers = Set.of();

    Newcomers(Sql sql) {
        this.sql = sql;
    }

    /** They wait together: one that came alone would end the attempt, and the next would refuse the others. */
    void holdBack(Inventory latest, Inventory earlier) throws SQLException {
        List<TriggeredTable> tables = latest.newSince(earlier);
        long now = System.nanoTime();
        boolean keyless = tables.stream().anyMatch(table -> table.table().key().isEmpty());
        keylessSince = keyless ? Objects.requireNonNullElse(keylessSince, now) : null;
        Set<String> before = writers;
        writers = new HashSet<>();
        for (TriggeredTable table : tables) {
            writers.addAll(LockHolders.writing(sql, table.source().root().quoted()));
        }
        // Where writers come and go, there is room for the triggers between them.
        boolean held = !writers.isEmpty() && (before.isEmpty() || !Collections.disjoint(before, writers));
        if (held || (keylessSince != null && now - keylessSince < TIME_TO_GET_A_KEY.toNanos())) {
            tables.forEach(latest::leaveOut);
        }
    }
}
