package dev.spoor.trail;

import dev.spoor.change.Alteration;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.SchemaChange.Fate;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.History;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The schema changes that open a reader's attempt. A sink that was left out of the route gets those it missed as one. */
final class Announcement {
    private final ReaderOptions options;
    private final History history;
    private final Shapes shapes;
    private final Map<String, Due> due = new TreeMap<>();
    private final Set<SchemaChange> aside = new LinkedHashSet<>();

    private record Due(long from, List<SchemaChange> changes) {}

    Announcement(ReaderOptions options, Contents contents) {
        this.options = options;
        this.history = contents.history();
        this.shapes = new Shapes(contents);
    }

    /** A sink has the table of this id as it was at that entry. */
    void add(String id, long shape) {
        List<List<History.Step>> steps = history.since(id, shape);
        if (steps.isEmpty()) {
            return;
        }
        List<SchemaChange> changes =
                steps.get(0).stream().flatMap(first -> asOne(wayFrom(first))).toList();
        due.merge(history.heirOf(id, shape), new Due(steps.get(0).get(0).number(), changes), this::forBoth);
    }

    /** No sink follows this step, but the filters are to know where its rows were. */
    void addAside(History.Step step) {
        if (step.change().fate() == Fate.ASIDE
                || !due.containsKey(history.heirOf(step.change().table().id(), step.number()))) {
            joined(wayFrom(step)).forEach(change -> aside.add(change.withFate(Fate.ASIDE)));
        }
    }

    boolean isDue(String id) {
        return due.containsKey(id);
    }

    List<SchemaChange> changes() {
        return Stream.concat(
                        aside.stream(), due.values().stream().map(Due::changes).flatMap(Collection::stream))
                .toList();
    }

    private List<SchemaChange> wayFrom(History.Step first) {
        List<SchemaChange> later = shapes.since(first.change().table(), first.number());
        List<SchemaChange> way = new ArrayList<>(List.of(first.change()));
        way.addAll(later == null ? List.of() : later);
        return way;
    }

    private Stream<SchemaChange> joined(List<SchemaChange> way) {
        return Stream.ofNullable(shapes.joined(way));
    }

    private Stream<SchemaChange> asOne(List<SchemaChange> way) {
        if (way.size() == 1) {
            return joined(way);
        }
        Set<Fate> fates = Set.copyOf(way.stream().map(SchemaChange::fate).toList());
        if (fates.size() > 1 || fates.contains(Fate.REWRITTEN)) {
            throw options.stop(
                    "A sink has missed several changes to " + way.get(0).before() + ", of which the trail's"
                            + " writer dropped or rewrote some, so it must take them in turn. Run with each sink alone until it"
                            + " has caught up, and then with all.");
        }
        return joined(way).map(whole -> {
            if (passesANameOn(whole)) {
                aside.add(whole.withFate(Fate.ASIDE));
                return SchemaChange.byName(whole.before(), whole.table()).withFate(whole.fate());
            }
            return whole.keepsValues() ? whole : whole.needingCopy();
        });
    }

    /** A target would not know from its columns' names whether it has followed that. */
    private static boolean passesANameOn(SchemaChange change) {
        return change.alterations().stream()
                .anyMatch(each -> each instanceof Alteration.RenameColumn renamed
                        && (change.before().indexOf(renamed.to()) >= 0
                                || change.table().indexOf(renamed.from()) >= 0));
    }

    /** A sink skips what it has already, so the change from the older shape serves both. */
    private Due forBoth(Due one, Due other) {
        Due older = one.from <= other.from ? one : other;
        return one.from == other.from
                ? one
                : new Due(
                        older.from,
                        older.changes.stream().map(SchemaChange::needingCopy).toList());
    }
}
