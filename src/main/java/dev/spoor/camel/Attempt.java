package dev.spoor.camel;

import dev.spoor.admin.Monitor;
import dev.spoor.change.Batch;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Transaction;
import dev.spoor.sink.Delivery;
import dev.spoor.sink.Sink;
import dev.spoor.source.Capture;
import dev.spoor.source.Log;
import dev.spoor.source.Source;
import java.time.Duration;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection of a source to its sinks. There is one way to fail: the attempt ends, whatever is not committed is
 * discarded, and the next attempt reads again from the lowest bookmark.
 */
final class Attempt {
    private static final Logger LOG = LoggerFactory.getLogger(Attempt.class);
    private static final Duration READER_PATIENCE = Duration.ofSeconds(30);

    private final long number;
    private final Source source;
    private final Courier courier;
    private final Monitor monitor;
    private final List<Destination> destinations;
    private final Batcher batcher;
    private final List<Sink> sinks = new CopyOnWriteArrayList<>();

    /** The end of the last batch, while a sink defers its commit. */
    private @Nullable Transaction held;

    private boolean progressed;
    private volatile boolean abandoned;

    Attempt(
            long number,
            Source source,
            List<Destination> destinations,
            Courier courier,
            Monitor monitor,
            LongSupplier batchBytes) {
        this.destinations = destinations;
        this.number = number;
        this.source = source;
        this.courier = courier;
        this.monitor = monitor;
        this.batcher = new Batcher(batchBytes, monitor);
    }

    /** Returns once it is stopped, or has caught up where that was asked. */
    void run(boolean untilCaughtUp, ThreadFactory threads) {
        try (Log log = source.open()) {
            IdentityHashMap<Object, Delivery> deliveries = new IdentityHashMap<>();
            for (Destination destination : destinations) {
                Sink sink = destination.sinks().get();
                sinks.add(sink);
                deliveries.put(destination.key(), new Delivery(destination.name(), sink, number, source::position));
            }
            monitor.connected();
            Log.Start start = log.resume(
                    deliveries.values().stream().collect(Collectors.toMap(Delivery::name, Delivery::bookmark)));
            Thread reader = threads.newThread(() -> read(new Capture(log, start, batcher), untilCaughtUp));
            reader.start();
            boolean lastAttempt = true;
            try {
                deliver(start, deliveries, untilCaughtUp);
            } catch (SpoorException failure) {
                lastAttempt = failure.isFinal();
                throw failure;
            } finally {
                if (end(log, reader) && lastAttempt) {
                    release(log);
                }
            }
        } finally {
            sinks.forEach(Sink::close);
        }
    }

    /** Whether it delivered any change. */
    boolean progressed() {
        return progressed;
    }

    /** Lets the batch in hand finish, and takes no other. Any thread may call it. */
    void stop() {
        batcher.close();
    }

    /** Gives up the batch in hand too. */
    void abandon() {
        abandoned = true;
        sinks.forEach(Sink::interrupt);
    }

    private void read(Capture capture, boolean untilCaughtUp) {
        try {
            capture.run(untilCaughtUp);
            batcher.finish(null);
        } catch (RuntimeException | Error failure) {
            batcher.finish(failure);
        }
    }

    private void deliver(Log.Start start, IdentityHashMap<Object, Delivery> deliveries, boolean untilCaughtUp) {
        for (long sequence = 0; deliverNext(start, deliveries, sequence); sequence++) {
            // A method of its own, so that no batch stays reachable while the next one is awaited.
        }
        Throwable failure = batcher.failure();
        if (held != null) {
            endDeferring(held, deliveries.values(), untilCaughtUp && failure == null && !batcher.isClosed());
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private boolean deliverNext(Log.Start start, IdentityHashMap<Object, Delivery> deliveries, long sequence) {
        List<Transaction> transactions = batcher.take();
        if (transactions.isEmpty()) {
            return false;
        }
        Batch batch = new Batch(start.catalog(), transactions, number, sequence);
        courier.deliver(new Receipt(monitor.name(), batch, destinations, deliveries), () -> abandoned);
        progressed |= batch.lastTransaction().last() && batch.size() > 0;
        monitor.delivered(batch);
        if (deliveries.values().stream().anyMatch(Delivery::isDeferring)) {
            held = batch.lastTransaction().withChanges(List.of());
            batcher.hold();
        } else {
            held = null;
            batcher.acknowledge(batch.lastTransaction());
        }
        return true;
    }

    private void endDeferring(Transaction end, Collection<Delivery> deliveries, boolean mustCommit) {
        deliveries.forEach(Delivery::finish);
        for (Delivery delivery : deliveries) {
            if (delivery.isDeferring()) {
                String message = "An exit still defers the commit of " + delivery.name()
                        + ", so the next run delivers those changes again.";
                if (mustCommit) {
                    throw SpoorException.stopped(message + " Let it accept a commit whose reason is SHUTDOWN.");
                }
                monitor.notice(message);
                return;
            }
        }
        batcher.acknowledge(end);
    }

    /** Returns whether the reader has ended. */
    private boolean end(Log log, Thread reader) {
        boolean reading = !batcher.isFinished();
        batcher.close();
        if (reading) {
            log.interrupt();
        }
        try {
            reader.join(READER_PATIENCE.toMillis());
        } catch (InterruptedException shutdown) {
            Thread.currentThread().interrupt();
        }
        return !reader.isAlive();
    }

    /** The next run does it too, so a failure here loses nothing. */
    private void release(Log log) {
        try {
            log.release(batcher);
        } catch (SpoorException failure) {
            LOG.warn("The source keeps some log until the next run: {}", failure.getMessage());
        }
    }
}
