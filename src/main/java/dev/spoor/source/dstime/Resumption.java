package dev.spoor.source.dstime;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Finding;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import dev.spoor.source.Log;
import dev.spoor.source.dstime.MarkerStore.Ledger;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds the sinks' bookmarks against the store: which tables to copy or reconcile, and whether a side was restored. */
final class Resumption {
    private final DstimeOptions options;
    private final MarkerStore store;
    private final MarkerStore.Survey survey;
    private final List<Bookmark> bookmarks;
    private final Map<String, MarkedTable> tables = new LinkedHashMap<>();
    private final Map<String, CopyNote> notes = new HashMap<>();
    private final Map<String, TableMark> marks = new HashMap<>();
    private final Map<String, String> reshaped = new HashMap<>();
    private final Map<String, String> news = new TreeMap<>();
    private final List<Finding> gaps = new ArrayList<>();
    private final List<DstimePosition> positions = new ArrayList<>();

    Resumption(DstimeOptions options, MarkerStore store, Map<String, Bookmark> bySink, Instant now)
            throws SQLException {
        this.options = options;
        this.store = store;
        this.survey = store.survey();
        this.bookmarks = List.copyOf(bySink.values());
        survey.tables().forEach(table -> tables.put(table.table().id(), table));
        for (Bookmark bookmark : bookmarks) {
            if (bookmark.position() != null) {
                DstimePosition position = DstimePosition.parse(bookmark.position());
                positions.add(position);
                bookmark.tables().forEach((id, mark) -> compare(id, mark, now));
                if (options.keepsMarkers() && !position.hasWatermark()) {
                    // What was pending under markers=consume has no time to look back to.
                    bookmark.tables()
                            .forEach((id, mark) ->
                                    outdate(id, mark, id + " is reconciled, since its markers are now kept."));
                }
            }
        }
        // A store that cannot be used may not be able to show its ledger either.
        if (!options.keepsMarkers() && survey.findings().isEmpty()) {
            checkLedger(store.consumable().ledger(), bySink);
        } else if (options.keepsMarkers() && positions.isEmpty() && store.marksOtherTables()) {
            refuseNamesake();
        }
    }

    MarkerStore.Survey survey() {
        return survey;
    }

    List<Table> tables() {
        return tables.values().stream().map(MarkedTable::table).toList();
    }

    /** Why changes may be lost for good. */
    List<Finding> gaps() {
        return gaps.stream().distinct().toList();
    }

    /** A sentence on each table that a sink held and holds no longer. */
    List<String> news() {
        return List.copyOf(news.values());
    }

    /** The tables that need a new copy which the options forbid. */
    List<Finding> uncopied() {
        return start().missing().stream()
                .filter(table -> !options.copies()
                        && bookmarks.stream().anyMatch(each -> each.tables().containsKey(table.id())))
                .map(table -> new Finding(
                        options.place(),
                        "The table " + table + " needs a new copy, but snapshot=never.",
                        "Run once with snapshot=initial."))
                .toList();
    }

    /** By id, the tables that some sink holds. */
    Map<String, CopyNote> held() {
        Map<String, CopyNote> held = new HashMap<>(notes);
        held.keySet().removeAll(news.keySet());
        return held;
    }

    /** Has the highest number of any sink, so that none takes what follows for old, and the lowest watermark. */
    DstimePosition position() {
        return new DstimePosition(
                positions.stream().mapToLong(DstimePosition::number).max().orElse(0),
                positions.stream()
                        .filter(position -> position.hasWatermark() && !held().isEmpty())
                        .mapToLong(DstimePosition::watermark)
                        .min()
                        .orElse(DstimePosition.NO_WATERMARK));
    }

    /** Markers wait on the source, so a copy need not first follow them to any point. */
    Log.Start start() {
        List<Table> all = tables();
        List<Table> missing = all.stream()
                .filter(table ->
                        news.containsKey(table.id()) || !bookmarks.stream().allMatch(each -> each.holds(table.id())))
                .toList();
        DstimePosition lowest = positions.stream()
                .min(Comparator.comparingLong(DstimePosition::number))
                .orElse(DstimePosition.START);
        return new Log.Start(
                new Catalog(survey.database(), all, options.copies(), reshaped),
                Transaction.progress(lowest, marks),
                missing,
                false);
    }

    private void compare(String id, TableMark mark, Instant now) {
        CopyNote note = CopyNote.parse(mark);
        MarkedTable table = tables.get(id);
        if (table == null) {
            noteRenaming(id, note);
            outdate(id, mark, id + " is no longer in the subscription; its rows on the target stay as they are.");
            return;
        }
        String name = table.table().toString();
        switch (note.driftTo(table, store, options, now)) {
            case NAMES ->
                gap(
                        "The table " + name
                                + " has changed its shape: columns have traded names, and filters go by name.",
                        "Check the route's rules. " + Log.START_OVER);
            case SHAPE -> {
                reshaped.put(id, id);
                outdate(id, mark, name + " has changed its shape, and needs a new copy.");
            }
            case MARKERS ->
                outdate(
                        id,
                        mark,
                        name + " has lost markers, or has changed in a way that leaves none. Spoor reconciles it by a"
                                + " new copy.");
            case AGE -> outdate(id, mark, name + " is due to be reconciled, by a new copy.");
            case NONE -> {
                if (mark.current()) {
                    CopyNote renewed = CopyNote.of(table, note.copiedAt());
                    notes.put(id, renewed);
                    if (!renewed.equals(note)) {
                        marks.putIfAbsent(id, renewed.mark());
                    }
                }
            }
        }
    }

    private void noteRenaming(String formerId, CopyNote note) {
        tables.forEach((id, table) -> {
            if (table.identity().equals(note.identity())
                    && bookmarks.stream().noneMatch(each -> each.tables().containsKey(id))) {
                reshaped.put(id, formerId);
            }
        });
    }

    private void outdate(String id, TableMark mark, String why) {
        if (mark.current()) {
            marks.put(id, mark.outdated());
            news.put(id, why);
        }
    }

    private void checkLedger(Ledger ledger, Map<String, Bookmark> bySink) {
        // A subscription commits a bookmark before it writes its ledger.
        if (positions.isEmpty() && ledger.issued() > 0 && options.copies()) {
            refuseNamesake();
        }
        bySink.forEach((sink, bookmark) -> {
            DstimePosition position =
                    bookmark.position() == null ? DstimePosition.START : DstimePosition.parse(bookmark.position());
            if (position.hasWatermark()) {
                return;
            }
            if (position.number() > ledger.issued()) {
                gap(
                        "The bookmark of " + sink + " is ahead of all that this source remembers: the source was"
                                + " restored to an earlier point or is another database, or Spoor's objects on it"
                                + " were removed.",
                        Log.START_OVER);
            } else if (position.number() < ledger.acknowledged()
                    && bookmark.tables().values().stream().anyMatch(TableMark::current)) {
                gap(
                        "Markers are gone that " + sink + " has not had: that target was restored to an earlier point"
                                + " or was left out of the route, or its bookmark is from another database.",
                        Log.START_OVER);
            }
        });
    }

    private void refuseNamesake() {
        gap(
                "A subscription of this name has markers here, but no sink has a bookmark for it: it is another"
                        + " pipeline, or the target has lost what it held.",
                "In the first case, add this sink to that pipeline's route, or give this one another name and other"
                        + " tables; a drop would end that pipeline. Only in the second: " + Log.START_OVER);
    }

    private void gap(String problem, String fix) {
        gaps.add(new Finding(options.place(), problem, fix));
    }
}
