package dev.spoor.source.mysql;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Finding;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TableMark;
import dev.spoor.source.Log;
import dev.spoor.source.Shape;
import dev.spoor.source.mysql.binlog.Gtids;
import dev.spoor.source.mysql.binlog.Location;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds the sinks' bookmarks against the source: where to go on, which tables to copy, and whether anything is lost. */
final class Resumption {
    private static final String COPY_ONCE = "Run once with snapshot=initial, so that it is copied.";

    private final Access access;
    private final SourceCatalog catalog;
    private final Collection<Bookmark> bookmarks;
    private final Map<String, TableMark> outdated = new HashMap<>();
    private final Map<String, String> reshaped = new HashMap<>();
    private final Map<String, String> news = new TreeMap<>();
    private final List<Finding> gaps = new ArrayList<>();
    private @Nullable BinlogPosition position;

    /** The distrusted tables, by id, are those for which the log has shown that it does not tell everything, and why. */
    Resumption(Access access, SourceCatalog catalog, Collection<Bookmark> bookmarks, Map<String, String> distrusted) {
        this.access = access;
        this.catalog = catalog;
        this.bookmarks = bookmarks;
        for (Bookmark bookmark : bookmarks) {
            bookmark.tables().forEach((id, mark) -> compare(id, mark, distrusted.get(id)));
        }
    }

    /** Finds where the log goes on. */
    void locate(Head head) throws SQLException {
        History history = new History(access, head);
        List<BinlogPosition> needed = new ArrayList<>();
        try {
            for (Bookmark bookmark : bookmarks) {
                if (bookmark.position() != null
                        && bookmark.tables().keySet().stream().anyMatch(bookmark::holds)) {
                    BinlogPosition found = history.find(BinlogPosition.parse(bookmark.position()), needsLog(bookmark));
                    if (needsLog(bookmark)) {
                        needed.add(found);
                    }
                }
            }
            position = needed.isEmpty() ? chosenStart(history) : lowestOf(needed);
        } catch (History.Gap gap) {
            gap(String.valueOf(gap.getMessage()), Log.COPY_ALL);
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

    /** Where reading goes on; null if it begins at the log's end. */
    @Nullable
    BinlogPosition position() {
        return position;
    }

    /** The ids of the tables whose changes some sink needs. */
    List<String> held() {
        return catalog.tables().stream()
                .map(SourceTable::id)
                .filter(id -> bookmarks.stream().anyMatch(bookmark -> holds(bookmark, id)))
                .toList();
    }

    /** The tables that at least one sink does not hold. */
    List<SourceTable> missing() {
        return catalog.tables().stream()
                .filter(table -> !bookmarks.stream().allMatch(bookmark -> holds(bookmark, table.id())))
                .toList();
    }

    Catalog catalog() {
        return new Catalog(
                access.server().instance(),
                catalog.tables().stream().map(SourceTable::table).toList(),
                access.options().copies(),
                reshaped);
    }

    /** The marks of the tables that need a new copy. */
    Map<String, TableMark> outdated() {
        return outdated;
    }

    private boolean needsLog(Bookmark bookmark) {
        return bookmark.tables().keySet().stream().anyMatch(id -> holds(bookmark, id));
    }

    private boolean holds(Bookmark bookmark, String id) {
        return bookmark.holds(id) && !outdated.containsKey(id);
    }

    private void compare(String id, TableMark mark, @Nullable String distrust) {
        SourceTable table = catalog.table(id);
        if (table == null) {
            outdate(id, mark, id + " is no longer in the subscription; its rows on the target stay as they are.");
            return;
        }
        Shape before = Shape.of(SourceTable.tableIn(mark));
        Shape now = Shape.of(table.table());
        if (before.isReorderedIn(now)) {
            gap(
                    "The table " + table + " has changed its shape: columns have moved or traded names, and filters go"
                            + " by name.",
                    "Check the route's rules. " + Log.START_OVER);
        } else if (!before.equals(now)) {
            reshaped.put(id, id);
            copyAgain(id, mark, table + " has changed its shape, and needs a new copy.");
        } else if (!table.hasLineageOf(mark)) {
            copyAgain(id, mark, table + " needs a new copy, since the foreign keys that cascade into it have changed.");
        } else if (distrust != null) {
            copyAgain(id, mark, distrust);
        }
    }

    private void copyAgain(String id, TableMark mark, String why) {
        if (access.options().copies()) {
            outdate(id, mark, why);
        } else if (mark.current()) {
            gap(why, COPY_ONCE);
        }
    }

    private void outdate(String id, TableMark mark, String why) {
        if (mark.current()) {
            outdated.put(id, mark.outdated());
            news.put(id, why);
        }
    }

    private static BinlogPosition lowestOf(List<BinlogPosition> positions) throws History.Gap {
        for (BinlogPosition candidate : positions) {
            if (positions.stream().allMatch(other -> other.covers(candidate))) {
                return candidate;
            }
        }
        throw new History.Gap("The sinks' bookmarks, " + positions + ", are not from one line of transactions.");
    }

    private @Nullable BinlogPosition chosenStart(History history) throws SQLException {
        String startAt = access.options().startAt();
        if (startAt == null) {
            return null;
        }
        Server server = access.server();
        try {
            if (startAt.strip().matches(".+\\.\\d+:\\d+")) {
                return history.at(Location.parse(startAt.strip()));
            }
            Gtids gtids = Gtids.parse(startAt, server.isMariaDb());
            if (!server.hasGtids()) {
                throw new History.Gap("gtid_mode is not ON.");
            }
            return history.find(BinlogPosition.after(gtids, server), true);
        } catch (IllegalArgumentException malformed) {
            throw SpoorException.misconfigured(
                    access.place() + ": startAt=" + startAt + " is no position in the binlog."
                            + " Write it like binlog.000012:3456, or as GTIDs like "
                            + (server.isMariaDb() ? "0-1-789." : server.identity() + ":1-789."));
        } catch (History.Gap gap) {
            gap(
                    "Reading cannot begin at startAt=" + startAt + ". " + gap.getMessage(),
                    "Mend startAt, or leave it out.");
            return null;
        }
    }

    private void gap(String problem, String fix) {
        gaps.add(new Finding(access.place(), problem, fix));
    }
}
