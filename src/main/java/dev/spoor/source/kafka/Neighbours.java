package dev.spoor.source.kafka;

import dev.spoor.source.SharedSource.Peers;
import java.util.HashMap;
import java.util.Map;

/** One look at the other lanes. Each is read from the sinks when it is first asked for. */
final class Neighbours {
    private final Peers peers;
    private final Map<Integer, Standing> seen = new HashMap<>();

    Neighbours(Peers peers) {
        this.peers = peers;
    }

    Standing of(int lane) {
        return seen.computeIfAbsent(
                lane, number -> Standing.of(peers.bookmarksOf(number).values()));
    }
}
