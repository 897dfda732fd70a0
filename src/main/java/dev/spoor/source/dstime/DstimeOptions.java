package dev.spoor.source.dstime;

import dev.spoor.change.TablePatterns;
import dev.spoor.jdbc.Database;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a user said about one DSTIME subscription.
 *
 * @param tables null for the store's default
 * @param copies whether tables get a first copy
 * @param delay from the start of one scan to the start of the next
 * @param keep set for {@code markers=keep}
 * @param idColumn the key column under which an object's id arrives, where rows have such an id
 */
public record DstimeOptions(
        String subscription,
        Database database,
        @Nullable TablePatterns tables,
        boolean copies,
        Duration delay,
        @Nullable Keep keep,
        String idColumn) {

    /**
     * How markers are read that Spoor may not remove.
     *
     * @param reconcileEvery zero for never
     */
    public record Keep(Duration lookBack, Duration reconcileEvery) {}

    public boolean keepsMarkers() {
        return keep != null;
    }

    public String place() {
        return database.place();
    }
}
