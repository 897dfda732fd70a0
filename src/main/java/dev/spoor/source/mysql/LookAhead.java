package dev.spoor.source.mysql;

import dev.spoor.change.SpoorException;
import dev.spoor.source.mysql.binlog.Location;
import dev.spoor.source.mysql.row.Charsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Once one table needs a new copy, finds the others that the same migration has changed. Each would cost an attempt. */
record LookAhead(Access access, SourceCatalog catalog, Charsets charsets, Map<String, String> distrusted) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Delivers nothing. What ends it early, the next attempt meets again. */
    void from(BinlogPosition start, Runnable check) throws SQLException {
        long began = System.nanoTime();
        Location end = access.head().location();
        BinlogPosition position = start;
        for (int known = 0; known < distrusted.size(); ) {
            known = distrusted.size();
            List<String> trusted = catalog.tables().stream()
                    .map(SourceTable::id)
                    .filter(id -> !distrusted.containsKey(id))
                    .toList();
            Carried carried = new Carried(access, catalog, end, trusted, distrusted);
            Decoder decoder = new Decoder(access, carried, charsets, new Window(), position, end);
            try (decoder) {
                decoder.follow(end, () -> {
                    check.run();
                    if (System.nanoTime() - began > PATIENCE.toNanos()) {
                        throw SpoorException.outdated("It has looked far enough.");
                    }
                });
            } catch (SpoorException another) {
                position = decoder.position();
            }
        }
    }
}
