package dev.spoor.verify;

import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.sink.Mending;
import dev.spoor.source.Capture;
import dev.spoor.verify.Verdict.Counts;
import dev.spoor.verify.Verdict.Repaired;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A repair, in the process that runs the subscription. Its attempts copy the tables once more, at a snapshot's place in
 * the log, and a {@link Mender} writes only what differs from that. It is done once all of that is durable.
 */
public final class Repair {
    private final List<Order> orders;
    private final Map<Order, Repaired> done = new ConcurrentHashMap<>();
    private final List<Mender> menders = new CopyOnWriteArrayList<>();
    private volatile boolean offered;

    /** Takes the request that {@link Verification#repair} has made. */
    public Repair(List<String> request) {
        orders = request.stream().map(Order::parse).toList();
    }

    /** One with nothing to do. */
    public static Repair none() {
        return new Repair(List.of());
    }

    /** What an attempt with these tables is to copy. */
    public Capture.Again copiesAmong(List<Table> tables) {
        Set<String> ids = due().map(Order::tableId).collect(Collectors.toSet());
        return new Capture.Again(
                tables.stream().filter(table -> ids.contains(table.id())).toList(), () -> offered = true);
    }

    /** For one attempt. */
    public Mending mendingOf(String sink) {
        List<Order> its = due().filter(order -> order.sink().equals(sink)).toList();
        if (its.isEmpty()) {
            return Mending.NONE;
        }
        Mender mender = new Mender(its, done::put);
        menders.add(mender);
        return mender;
    }

    /** An exit may still defer the commit after the copies were offered. */
    public boolean isOver() {
        return done.size() == orders.size() || (offered && menders.stream().noneMatch(Mender::awaitsCommit));
    }

    /** A line for each table of the request, which is empty unless that one is done. */
    public List<String> answer() {
        return orders.stream()
                .map(order -> Stream.ofNullable(done.get(order))
                        .flatMap(repaired -> Stream.of(repaired.written(), repaired.left()))
                        .map(counts -> counts.missing() + " " + counts.extra() + " " + counts.differing())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    static @Nullable Repaired parse(String line) {
        if (line.isEmpty()) {
            return null;
        }
        long[] counts =
                Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        return new Repaired(new Counts(counts[0], counts[1], counts[2]), new Counts(counts[3], counts[4], counts[5]));
    }

    /** A sentence for the event log, if anything is done. */
    public Optional<String> summary() {
        return done.entrySet().stream()
                .map(each -> each.getValue().written().total() + " of "
                        + each.getKey().table() + " in " + each.getKey().sink())
                .sorted()
                .reduce((some, more) -> some + ", " + more)
                .map(all -> "A repair has mended rows: " + all + ".");
    }

    /** Fails if it is over, and a table never came. */
    public void requireComplete() {
        due().findFirst().ifPresent(order -> {
            throw SpoorException.stopped("The subscription does not carry " + order.table() + " to " + order.sink()
                    + " as it was compared. Restart it if its route has changed, and repair again.");
        });
    }

    /** An attempt has ended, and with it all that it had not committed. */
    public void attemptEnded() {
        offered = false;
        menders.forEach(Mender::rolledBack);
        menders.clear();
    }

    private Stream<Order> due() {
        return orders.stream().filter(order -> !done.containsKey(order));
    }
}
