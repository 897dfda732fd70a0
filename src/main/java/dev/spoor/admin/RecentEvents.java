package dev.spoor.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The newest events of a home, for someone who asks again and again: it reads only what was added. Each kind has its own
 * share, so that a talkative exit does not push an error out.
 */
public final class RecentEvents {
    static final int MOST_OF_A_KIND = 50;

    /** Long enough to hold the first event's time, by which a new file is told from the last. */
    private static final int HEAD_BYTES = 64;

    private final Home home;
    private final Map<String, Map<String, Deque<Event>>> bySubscription = new HashMap<>();
    private byte[] head = {};
    private long offset;

    public RecentEvents(Home home) {
        this.home = home;
    }

    /** Newest first. */
    public synchronized List<Event> of(String subscription) throws IOException {
        byte[] now = read(home.events(), 0, HEAD_BYTES);
        if (!Arrays.equals(head, now)) {
            head = now;
            offset = 0;
            bySubscription.clear();
            take(home.olderEvents(), 0);
        }
        offset += take(home.events(), offset);
        return bySubscription.getOrDefault(subscription, Map.of()).values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparing(Event::time).reversed())
                .toList();
    }

    /** Returns the length of the whole lines that it found. */
    private int take(Path file, long from) throws IOException {
        byte[] bytes = read(file, from, 2 * EventLog.LARGEST_FILE_BYTES);
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        new String(bytes, 0, end, UTF_8)
                .lines()
                .forEach(line -> Event.parse(line).ifPresent(this::add));
        return end;
    }

    private void add(Event event) {
        Deque<Event> ofItsKind = bySubscription
                .computeIfAbsent(event.subscription(), unused -> new HashMap<>())
                .computeIfAbsent(event.kind(), unused -> new ArrayDeque<>());
        ofItsKind.addFirst(event);
        if (ofItsKind.size() > MOST_OF_A_KIND) {
            ofItsKind.removeLast();
        }
    }

    private static byte[] read(Path path, long from, long most) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            byte[] bytes = new byte[(int) Math.max(0, Math.min(most, file.length() - from))];
            file.seek(from);
            file.readFully(bytes);
            return bytes;
        } catch (FileNotFoundException none) {
            return new byte[0];
        }
    }
}
