package dev.spoor.trail;

import dev.spoor.change.OneLine;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.source.Feed;
import dev.spoor.source.Fragments;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.Entries;
import dev.spoor.trail.store.Entry;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Turns a trail's entries into what the sinks need, from where a {@link Resumption} says that they stand. */
final class Follower {
    private final ReaderOptions options;
    private final Resumption resumed;
    private final Feed feed;
    private final Relay relay;
    private final Lift lift;
    private final Set<String> pending;
    private Contents contents;
    private TrailPosition position;
    private @Nullable Fragments open;

    Follower(ReaderOptions options, Resumption resumed, Feed feed) {
        this.options = options;
        this.resumed = resumed;
        this.feed = feed;
        this.relay = new Relay(feed, resumed.behind().size() + resumed.ahead().size());
        this.contents = resumed.contents();
        this.lift = new Lift(options, contents);
        this.pending = contents.pending();
        this.position = resumed.lowest();
    }

    /** Brings all sinks to one position, with every table whose copy lies before it. */
    void evenOut() {
        if (!resumed.renamed().isEmpty()) {
            relay.begin(true, "", Instant.now(), position).commit(position, marksOf(resumed.renamed()));
        }
        read(position.number(), () -> position.number() >= resumed.highest(), this::take, () -> {});
        if (!resumed.behind().isEmpty()) {
            copyBehind();
        }
        feed.add(Transaction.progress(position, Map.of()), 0);
        feed.awaitDelivered();
    }

    /** Goes past the goal for copies that the writer has announced, so that "caught up" never means half of the tables. */
    void follow(long goal, Runnable nowAndThen) {
        if (goal != Long.MAX_VALUE && !pending.isEmpty()) {
            LoggerFactory.getLogger(Follower.class)
                    .info(
                            "{}: the trail's writer has yet to copy {}",
                            options.name(),
                            OneLine.of(contents.namesOf(pending)));
        }
        read(position.number(), () -> position.number() >= goal && pending.isEmpty(), this::take, nowAndThen);
        feed.add(Transaction.progress(position, Map.of()), 0);
    }

    private void read(long after, BooleanSupplier done, Consumer<Entry> taker, Runnable nowAndThen) {
        if (done.getAsBoolean()) {
            return;
        }
        try (Entries entries = new Entries(
                options.trail(), position.trail(), after, contents.catalog().tables())) {
            while (!done.getAsBoolean()) {
                Entry entry = entries.next();
                if (entry != null) {
                    taker.accept(entry);
                }
                feed.awaitRoom();
                nowAndThen.run();
            }
        }
    }

    /** Reads those tables' copies again, and their changes since. Together that is a copy as of the position. */
    private void copyBehind() {
        Fragments copy = relay.begin(true, "", Instant.now(), position);
        if (options.copies()) {
            long after = resumed.oldestCopy() - 1;
            AtomicLong reached = new AtomicLong(after);
            read(
                    after,
                    () -> reached.get() >= position.number(),
                    entry -> {
                        if (entry instanceof Entry.Part part) {
                            Predicate<String> wanted = id -> resumed.behind().contains(id) && isCarried(id, part);
                            relay.pass(lift.of(part, wanted), wanted, copy, true);
                        }
                        reached.set(entry.ends() ? entry.number() : entry.number() - 1);
                    },
                    () -> {});
        }
        relay.commit(copy, position, marksOf(resumed.behind()));
    }

    private void take(Entry entry) {
        if (entry instanceof Entry.Part part) {
            take(lift.of(part, id -> isCarried(id, part) || isAwaited(id, part.number())));
        } else {
            take((Contents) entry);
        }
    }

    private void take(Entry.Part part) {
        TrailPosition end = position.movedTo(part.number(), position.epoch());
        Fragments fragments = open != null ? open : relay.begin(part.copy(), part.id(), part.commitTime(), end);
        open = fragments;
        if (!part.copy()) {
            relay.pass(part, id -> isCarried(id, part), fragments, false);
        } else if (options.copies()) {
            relay.pass(part, id -> isAwaited(id, part.number()), fragments, true);
        }
        if (part.last()) {
            relay.commit(fragments, end, part.copy() ? endCopies(part) : Map.of());
            position = end;
            open = null;
        }
    }

    private Map<String, TableMark> endCopies(Entry.Part part) {
        List<String> ids = part.copied().stream()
                .filter(id -> isAwaited(id, part.number()))
                .toList();
        contents = contents.withCopies(ids, part.number());
        ids.forEach(pending::remove);
        return marksOf(ids);
    }

    private void take(Contents declared) {
        boolean isNews = declared.number() > resumed.reference() && declared.differsFrom(contents);
        position = position.movedTo(declared.number(), declared.epoch());
        if (isNews) {
            // What came before is delivered apart, so that no sink is left behind it when another is past this entry.
            feed.awaitDelivered();
            feed.add(Transaction.progress(position, Map.of()), 0);
            feed.awaitDelivered();
            throw SpoorException.outdated("The trail's tables have changed.");
        }
        List<String> joined = resumed.ahead().stream()
                .filter(id -> !pending.contains(id) && isAwaited(id, declared.number()))
                .toList();
        relay.commit(relay.begin(true, "", declared.time(), position), position, marksOf(joined));
    }

    /** Whether the part is the table's present copy, or comes after that. */
    private boolean isCarried(String id, Entry.Part part) {
        Contents.Copy copy = contents.copies().get(id);
        return copy != null && (part.copy() ? part.number() == copy.number() : part.number() > copy.number());
    }

    /** Whether a copy of the table in this entry is the one that a sink waits for. */
    private boolean isAwaited(String id, long number) {
        Contents.Copy copy = contents.copies().get(id);
        return resumed.ahead().contains(id) && (copy == null ? number > resumed.reference() : number == copy.number());
    }

    private Map<String, TableMark> marksOf(Collection<String> ids) {
        return ids.stream()
                .collect(Collectors.toMap(
                        id -> id, id -> CopyNote.of(id, contents).mark()));
    }
}
