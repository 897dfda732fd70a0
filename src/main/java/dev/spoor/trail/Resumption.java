package dev.spoor.trail;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.source.Log;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.History;
import dev.spoor.trail.store.Summary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Holds the sinks' bookmarks against a trail: where to go on, with which tables, and whether anything is lost.
 *
 * <p>A reader that has begun goes through the trail's history as it happened. A new one takes the tables as they are
 * now, each from its latest copy.
 */
final class Resumption {
    static final String NEW_COPIES = "For new copies, stop the writer, and run 'spoor drop' and then 'spoor run'"
            + " in its home, with snapshot=initial; every reader then gets them.";

    private final ReaderOptions options;
    private final Summary summary;
    private final Contents latest;
    private final List<Bookmark> bookmarks = new ArrayList<>();
    private final TrailPosition lowest;
    private final long highest;
    private final long reference;
    private final Contents contents;
    private final Set<String> tableIds;
    private final Announcement announcement;
    private final Map<String, TableMark> marks = new HashMap<>();

    /** By present id, how many sinks hold each table. */
    private final Map<String, Integer> holders = new HashMap<>();

    private final Set<String> renamed = new TreeSet<>();
    private final Map<String, String> news = new TreeMap<>();
    private final Set<String> behind = new TreeSet<>();
    private final Set<String> ahead = new TreeSet<>();

    /** The reader's id counts only where no bookmark has one. */
    Resumption(ReaderOptions options, Summary summary, Map<String, Bookmark> bySink, String readerId) {
        this.options = options;
        this.summary = summary;
        this.latest = contentsAt(summary.last());
        List<TrailPosition> positions = positionsOf(bySink);
        TrailPosition from = positions.isEmpty() ? firstPosition(readerId) : positions.get(0);
        long horizon =
                positions.stream().mapToLong(TrailPosition::horizon).max().orElse(from.horizon());
        this.lowest = new TrailPosition(summary.id(), from.number(), from.epoch(), horizon, from.reader());
        this.highest = positions.stream().mapToLong(TrailPosition::number).max().orElse(from.number());
        // A sink that was behind another has followed the changes up to there, before it had the rows.
        long followed = bookmarks.stream()
                .flatMap(bookmark -> bookmark.tables().values().stream())
                .mapToLong(mark -> CopyNote.parse(mark).shape())
                .max()
                .orElse(0);
        this.reference = Math.max(Math.max(highest, horizon), Math.min(followed, summary.last()));
        this.contents = reference == summary.last() ? latest : contentsAt(reference);
        this.tableIds = contents.tableIds();
        this.announcement = new Announcement(options, contents);
        bookmarks.forEach(this::compare);
        contents.history().steps().stream().filter(this::isUnseen).forEach(announcement::addAside);
        tableIds.stream().filter(id -> isMissing(id, bySink.size())).forEach(this::findCopy);
        renamed.removeIf(id -> isMissing(id, bySink.size()));
    }

    /** Where the slowest sink stands. */
    TrailPosition lowest() {
        return lowest;
    }

    /** Where the fastest sink stands. */
    long highest() {
        return highest;
    }

    /** The entry up to which {@link #contents} has taken in all that the trail says of its tables. */
    long reference() {
        return reference;
    }

    long end() {
        return summary.last();
    }

    Contents contents() {
        return contents;
    }

    /** The ids of the tables that a sink lacks, and whose copy it has passed already. */
    Set<String> behind() {
        return behind;
    }

    /** Likewise those whose copy is still to come. */
    Set<String> ahead() {
        return ahead;
    }

    /** The oldest entry of the copies that are behind. */
    long oldestCopy() {
        return behind.stream()
                .mapToLong(id -> requireNonNull(contents.copies().get(id)).number())
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** A sentence on each table that a sink held and holds no longer. */
    Collection<String> news() {
        return news.values();
    }

    /** The new ids of tables that all sinks hold. One that the route keeps such a table from never hears of the change. */
    Set<String> renamed() {
        return renamed;
    }

    /** No table is missing as the driver of snapshots sees it, since a trail has its copies among its changes. */
    Log.Start start() {
        Catalog catalog = new Catalog(
                contents.catalog().database(), contents.catalog().tables(), options.copies(), announcement.changes());
        return new Log.Start(catalog, Transaction.progress(lowest, marks), List.of(), true);
    }

    /** Those that count, the lowest first. A sink that holds nothing loses nothing by starting elsewhere. */
    private List<TrailPosition> positionsOf(Map<String, Bookmark> bySink) {
        List<TrailPosition> holding = new ArrayList<>();
        List<TrailPosition> empty = new ArrayList<>();
        bySink.forEach((sink, bookmark) -> {
            if (bookmark.position() == null) {
                return;
            }
            TrailPosition position = TrailPosition.parse(bookmark.position());
            boolean holds = bookmark.tables().values().stream().anyMatch(TableMark::current);
            String gap = gapAt(position, sink);
            if (gap == null) {
                bookmarks.add(bookmark);
                (holds ? holding : empty).add(position);
            } else if (holds) {
                throw options.stop("The trail " + options.trail() + gap + " " + Log.START_OVER);
            }
        });
        holding.sort(Comparator.comparingLong(TrailPosition::number));
        return holding.isEmpty()
                ? empty.stream().min(Comparator.comparingLong(TrailPosition::number)).stream()
                        .toList()
                : holding;
    }

    private @Nullable String gapAt(TrailPosition position, String sink) {
        if (!position.trail().equals(summary.id())) {
            return " is not the one that " + sink + " was filled from: it was made anew, or the route names another.";
        }
        if (position.number() < summary.first()) {
            return " starts at " + summary.first() + ", but " + sink + " is at " + position + " and has fallen off it:"
                    + " the trail was purged while it did not know this reader, or that target was restored to an earlier point.";
        }
        if (Math.max(position.number(), position.horizon()) > summary.last()
                || contentsAt(position.number()).epoch() != position.epoch()) {
            return " no longer has the entry " + position + " that " + sink
                    + " was given, so it was restored to an earlier point.";
        }
        return null;
    }

    private TrailPosition firstPosition(String readerId) {
        long beforeCopies = latest.copies().values().stream()
                .mapToLong(copy -> copy.number() - 1)
                .min()
                .orElse(summary.last());
        long number = Math.max(summary.first(), beforeCopies);
        return new TrailPosition(summary.id(), number, contentsAt(number).epoch(), summary.last(), readerId);
    }

    /** A table's former id may have stayed in the bookmark, beside its present one. */
    private void compare(Bookmark bookmark) {
        Set<String> seen = new HashSet<>();
        bookmark.tables().entrySet().stream()
                .sorted(Comparator.comparingLong(
                        each -> -CopyNote.parse(each.getValue()).shape()))
                .forEach(each -> {
                    TableMark mark = each.getValue();
                    String id = contents.history()
                            .heirOf(each.getKey(), CopyNote.parse(mark).shape());
                    if (!tableIds.contains(id)) {
                        outdate(
                                each.getKey(),
                                mark,
                                " is no longer in the trail; its rows on the target stay as they are.");
                    } else if (seen.add(id)) {
                        compare(each.getKey(), id, mark);
                    } else {
                        outdate(each.getKey(), mark, " has another name.");
                    }
                });
    }

    private void compare(String formerId, String id, TableMark mark) {
        CopyNote had = CopyNote.parse(mark);
        CopyNote now = CopyNote.of(id, contents);
        announcement.add(formerId, had.shape());
        if (had.copy() != now.copy()) {
            outdate(id, mark, " is copied again by the trail's writer.");
        } else if (mark.current()) {
            holders.merge(id, 1, Integer::sum);
        }
        if (announcement.isDue(id)) {
            marks.putIfAbsent(id, now.mark());
        }
        if (!formerId.equals(id)) {
            renamed.add(id);
        }
    }

    private void outdate(String id, TableMark mark, String why) {
        if (mark.current()) {
            boolean carried = tableIds.contains(id);
            marks.put(id, (carried ? CopyNote.of(id, contents).mark() : mark).outdated());
            news.put(id, (carried ? contents.namesOf(Set.of(id)) : id) + why);
        }
    }

    /** No sink passes a declaration before the filters have let its changes through. */
    private boolean isUnseen(History.Step step) {
        return step.number() >= lowest.number()
                && step.number() > lowest.horizon()
                && (step.change().fate() == SchemaChange.Fate.ASIDE
                        || bookmarks.stream()
                                .map(bookmark -> bookmark.tables()
                                        .get(step.change().table().id()))
                                .noneMatch(mark ->
                                        mark != null && CopyNote.parse(mark).shape() >= step.number()));
    }

    private boolean isMissing(String id, int sinks) {
        return news.containsKey(id) || holders.getOrDefault(id, 0) < sinks;
    }

    private void findCopy(String id) {
        Contents.Copy copy = contents.copies().get(id);
        boolean lacking = copy != null && options.copies() && (!copy.hasRows() || copy.number() < summary.first());
        if (copy == null || (!lacking && copy.number() > highest)) {
            ahead.add(id);
        } else if (!lacking) {
            behind.add(id);
        } else if (copy.equals(latest.copies().get(id))) {
            throw options.stop(
                    "The table " + contents.namesOf(Set.of(id)) + " needs a copy, but the trail " + options.trail()
                            + (copy.hasRows()
                                    ? " no longer has one: it was purged. "
                                    : " has none: its writer took the table in without. ")
                            + NEW_COPIES + " Or, if the target has the rows from elsewhere, set snapshot=never here.");
        }
        // Else a newer copy follows, and the table waits for that.
    }

    private Contents contentsAt(long number) {
        return options.trail().contentsAt(summary.id(), number);
    }
}
