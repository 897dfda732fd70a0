package dev.spoor.source.kafka;

import dev.spoor.change.Bookmark;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What all sinks of one lane hold.
 *
 * @param places by topic, the lowest of the sinks; none where a sink has none
 */
record Standing(List<Bookmark> bookmarks, Map<String, Place> places) {
    static Standing of(Collection<Bookmark> bookmarks) {
        List<Map<String, Place>> all =
                bookmarks.stream().map(Standing::placesIn).toList();
        Map<String, Place> lowest = new HashMap<>();
        all.forEach(places -> places.forEach((topic, place) -> lowest.merge(topic, place, Place::min)));
        all.forEach(places -> lowest.keySet().retainAll(places.keySet()));
        return new Standing(List.copyOf(bookmarks), lowest);
    }

    static Map<String, Place> placesIn(Bookmark bookmark) {
        String stored = bookmark.position();
        return stored == null ? Map.of() : Offsets.parse(stored).places();
    }

    boolean holds(String tableId) {
        return bookmarks.stream().allMatch(bookmark -> bookmark.holds(tableId));
    }

    boolean hasReached(String topic, long offset) {
        Place place = places.get(topic);
        return place != null && place.offset() >= offset;
    }
}
