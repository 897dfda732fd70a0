package dev.spoor.source.kafka;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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

    /** The shapes in which the sinks have that table. */
    List<Table> tablesOf(String tableId) {
        return marksOf(tableId).map(mark -> Note.parse(mark.note()).table()).toList();
    }

    Stream<Note> notes() {
        return bookmarks.stream()
                .flatMap(bookmark -> bookmark.tables().values().stream())
                .map(mark -> Note.parse(mark.note()));
    }

    /** The columns that some sink's table may lack. */
    List<String> optionalOf(String tableId) {
        return marksOf(tableId)
                .flatMap(mark -> mark.optional().stream())
                .distinct()
                .toList();
    }

    private Stream<TableMark> marksOf(String tableId) {
        return bookmarks.stream()
                .flatMap(bookmark -> Stream.ofNullable(bookmark.tables().get(tableId)));
    }

    boolean hasReached(String topic, long offset) {
        Place place = places.get(topic);
        return place != null && place.offset() >= offset;
    }
}
