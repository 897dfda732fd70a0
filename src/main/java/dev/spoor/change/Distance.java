package dev.spoor.change;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far a subscription is behind its source. Null is what the source cannot tell.
 *
 * @param bytes of log after the position
 * @param entries after the position: a trail's entries, or Kafka's offsets
 * @param heldBytes of log that the source keeps for this subscription
 */
public record Distance(
        @Nullable Long bytes,
        @Nullable Long entries,
        @Nullable Long heldBytes) {

    public static final Distance UNKNOWN = new Distance(null, null, null);

    public boolean isNone() {
        return Objects.equals(bytes, 0L) || Objects.equals(entries, 0L);
    }
}
