package dev.spoor.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.spoor.change.Bookmark;
import dev.spoor.sink.BookmarkFormat;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What commits with each Kafka transaction: the bookmark, and what the sink itself must remember.
 *
 * @param ahead see {@link Ahead}
 * @param copied the topics that have had a copy, or the start of one
 * @param barrier the id of the last barrier
 */
record Ledger(Bookmark bookmark, Map<String, Long> ahead, Set<String> copied, long barrier) {
    static final Ledger NONE = new Ledger(Bookmark.NONE, Map.of(), Set.of(), 0);

    private static final ObjectMapper JSON = new ObjectMapper();

    Ledger {
        ahead = Map.copyOf(ahead);
        copied = Set.copyOf(copied);
    }

    static Ledger read(String place, byte[] stored) {
        try {
            JsonNode json = JSON.readTree(stored);
            BookmarkFormat.requireVersion(place, json.required("format").asInt());
            return new Ledger(
                    new Bookmark(
                            json.required("position").textValue(),
                            BookmarkFormat.read(place, json.required("tables").toString()),
                            json.required("due").asText()),
                    json.required("ahead")
                            .propertyStream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, count -> count.getValue().asLong())),
                    json.required("copied").valueStream().map(JsonNode::asText).collect(Collectors.toSet()),
                    json.required("barrier").asLong());
        } catch (IOException | IllegalArgumentException unreadable) {
            throw BookmarkFormat.damaged(place);
        }
    }

    byte[] stored() {
        ObjectNode json = JSON.createObjectNode()
                .put("format", BookmarkFormat.VERSION)
                .put("position", bookmark.position())
                .putRawValue("tables", new RawValue(BookmarkFormat.write(bookmark.tables())))
                .put("due", bookmark.due())
                .put("barrier", barrier);
        ahead.forEach(json.putObject("ahead")::put);
        copied.forEach(json.putArray("copied")::add);
        return json.toString().getBytes(UTF_8);
    }
}
