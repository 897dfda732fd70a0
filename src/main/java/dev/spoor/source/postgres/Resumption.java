package dev.spoor.source.postgres;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Finding;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.postgres.SourceTable;
import dev.spoor.source.Log;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds the sinks' bookmarks against the source: where to go on, which tables to copy, and whether anything is lost. */
final class Resumption {

    private final PostgresOptions options;
    private final Server server;
    private final SourceCatalog catalog;
    private final @Nullable Slot slot;
    private final Map<String, Bookmark> bySink;
    private final List<Bookmark> bookmarks;
    private final Map<String, TableMark> marks = new HashMap<>();
    private final Map<String, String> reshaped = new HashMap<>();
    private final Map<String, String> news = new TreeMap<>();
    private final List<Finding> gaps = new ArrayList<>();

    /** The distrusted tables are those for which the log has shown that it does not tell everything. */
    Resumption(
            PostgresOptions options,
            Server server,
            SourceCatalog catalog,
            @Nullable Slot slot,
            Map<String, Bookmark> bySink,
            Set<String> distrusted) {
        this.options = options;
        this.server = server;
        this.catalog = catalog;
        this.slot = slot;
        this.bySink = bySink;
        this.bookmarks = List.copyOf(bySink.values());
        if (isTheBookmarkedLog()) {
            for (Bookmark bookmark : bookmarks) {
                bookmark.tables().forEach((id, mark) -> compare(id, mark, distrusted.contains(id)));
            }
            checkSlot();
        }
    }

    /** Why changes may be lost for good. */
    List<Finding> gaps() {
        return gaps.stream().distinct().limit(10).toList();
    }

    /** A sentence on each table that a sink held and holds no longer. */
    List<String> news() {
        return List.copyOf(news.values());
    }

    /** The ids of the tables whose changes some sink needs. */
    Set<String> held() {
        return catalog.tables().stream()
                .map(table -> table.table().id())
                .filter(id -> bookmarks.stream().anyMatch(bookmark -> holds(bookmark, id)))
                .collect(Collectors.toSet());
    }

    /** The positions of the sinks that need the log. */
    List<LogPosition> positions() {
        return positionsOf(bookmarks.stream().filter(this::needsLog).toList());
    }

    /** Whether reading starts, with no copy, in a slot that is there already. */
    boolean adoptsSlot() {
        return !options.copies() && slot != null && !slot.lost() && positions().isEmpty();
    }

    LogPosition position() {
        long firstLsn = slot != null && adoptsSlot() ? Math.max(slot.confirmedLsn(), startAt()) : server.endLsn();
        return positions().stream()
                .min(Comparator.comparingLong(LogPosition::lsn))
                .orElse(LogPosition.startingAt(server.log(), firstLsn));
    }

    Log.Start start() {
        List<Table> tables = catalog.tables().stream().map(SourceTable::table).toList();
        List<Table> missing = tables.stream()
                .filter(table -> !bookmarks.stream().allMatch(bookmark -> holds(bookmark, table.id())))
                .toList();
        return new Log.Start(
                new Catalog(server.instance(), tables, options.copies(), reshaped),
                Transaction.progress(position(), marks),
                missing,
                !positions().isEmpty());
    }

    private boolean needsLog(Bookmark bookmark) {
        return bookmark.tables().keySet().stream().anyMatch(id -> holds(bookmark, id));
    }

    private boolean holds(Bookmark bookmark, String id) {
        TableMark latest = marks.get(id);
        return bookmark.holds(id) && (latest == null || latest.current());
    }

    private void compare(String id, TableMark mark, boolean distrusted) {
        SourceTable table = catalog.table(id);
        if (table == null) {
            SourceTable renamed =
                    catalog.tableOf(TableNote.parse(mark).tree().root().oid());
            if (renamed != null
                    && bookmarks.stream()
                            .noneMatch(each ->
                                    each.tables().containsKey(renamed.table().id()))) {
                reshaped.put(renamed.table().id(), id);
            }
            outdate(id, mark, id + " is no longer in the subscription; its rows on the target stay as they are.");
            return;
        }
        String name = table.table().toString();
        if (!table.unidentified().isEmpty()) {
            outdate(id, mark, name + " has lost its replica identity.");
            return;
        }
        TableNote.Change change = TableNote.parse(mark).changeTo(table, catalog);
        if (change == TableNote.Change.NAMES) {
            gap(
                    "The table " + name + " has changed its shape: columns have traded names, and filters go by name.",
                    "Check the route's rules. " + Log.START_OVER);
        } else if (change == TableNote.Change.SHAPE) {
            reshaped.put(id, id);
            outdate(id, mark, name + " has changed its shape, and needs a new copy.");
        } else if (change == TableNote.Change.ROWS || distrusted) {
            outdate(id, mark, name + " has changed in a way that the log does not tell, and needs a new copy.");
        } else if (change == TableNote.Change.PUBLICATION && mark.current()) {
            gap(
                    "The publication " + catalog.publication().name() + " was changed or dropped since " + name
                            + " was copied, so changes may be missing from the log.",
                    Log.START_OVER);
        } else if (change == TableNote.Change.HARMLESS && mark.current()) {
            marks.putIfAbsent(id, catalog.noteOn(table).mark());
        }
    }

    private void outdate(String id, TableMark mark, String why) {
        if (mark.current()) {
            marks.put(id, mark.outdated());
            news.put(id, why);
        }
    }

    private boolean isTheBookmarkedLog() {
        for (LogPosition position : positionsOf(bookmarks)) {
            if (!position.log().equals(server.log())) {
                gap(
                        "A bookmark of this subscription's name was made from another database.",
                        "If that one is still replicated, give this subscription another name. " + Log.START_OVER);
            } else if (position.lsn() > server.endLsn()) {
                gap(
                        "The log ends at " + LogPosition.text(server.endLsn()) + ", but " + position
                                + " was delivered already, so the source was restored to an earlier point.",
                        Log.START_OVER);
            }
        }
        return gaps.isEmpty();
    }

    private void checkSlot() {
        String name = "slot " + options.slotName();
        if (positions().isEmpty()) {
            checkFirstStart(name);
        } else if (slot == null) {
            gap("The " + name + " is gone, and with it the changes after " + position() + ".", Log.START_OVER);
        } else if (slot.lost()) {
            gap("The server has removed log that the " + name + " needs (see max_slot_wal_keep_size).", Log.START_OVER);
        } else {
            long slotLsn = slot.confirmedLsn();
            bySink.forEach((sink, bookmark) -> checkNotPassed(slotLsn, sink, bookmark));
        }
    }

    private void checkNotPassed(long slotLsn, String sink, Bookmark bookmark) {
        for (LogPosition position : positionsOf(needsLog(bookmark) ? List.of(bookmark) : List.of())) {
            if (slotLsn > position.lsn()) {
                gap(
                        "The slot " + options.slotName() + " is at " + LogPosition.text(slotLsn)
                                + ", past the bookmark of "
                                + sink + " at " + position
                                + ": that target was restored to an earlier point or was left"
                                + " out of the route, or something else has read the slot.",
                        Log.START_OVER);
            }
        }
    }

    private void checkFirstStart(String name) {
        // A subscription commits a bookmark before it makes its slot.
        boolean strangers =
                slot != null && slot.fits() && positionsOf(bookmarks).isEmpty();
        if (strangers && options.copies()) {
            gap(
                    "The " + name + " exists, but no sink has a bookmark for it: another pipeline has this"
                            + " subscription's name, or the target has lost what it held.",
                    "In the first case, give this subscription another name or slot; to go on from the slot with no copy, set snapshot=never. "
                            + Log.START_OVER);
        }
        if (adoptsSlot() && !Publication.missingFrom(catalog).isEmpty()) {
            gap(
                    "The " + name + " exists, but the publication " + options.publicationName() + " lacks "
                            + Publication.missingFrom(catalog).get(0) + ", so the slot does not hold its changes.",
                    "Publish the tables before the slot is made, or drop the slot to start from now.");
        }
        if (options.startAt() != null
                && (slot == null || !adoptsSlot() || startAt() < slot.confirmedLsn() || startAt() > server.endLsn())) {
            gap(
                    "No " + name + " holds the log from startAt=" + options.startAt() + " on.",
                    "Make the publication and the slot before the dump is taken, or leave startAt out.");
        }
    }

    private long startAt() {
        return options.startAt() == null ? 0 : LogPosition.lsn(options.startAt());
    }

    private static List<LogPosition> positionsOf(List<Bookmark> bookmarks) {
        List<LogPosition> positions = new ArrayList<>();
        for (Bookmark bookmark : bookmarks) {
            if (bookmark.position() != null) {
                positions.add(LogPosition.parse(bookmark.position()));
            }
        }
        return positions;
    }

    private void gap(String problem, String fix) {
        gaps.add(new Finding(options.place(), problem, fix));
    }
}
