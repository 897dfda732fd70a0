package dev.spoor.verify;

import dev.spoor.change.Leeway;
import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.Table;
import dev.spoor.sink.Mirror.Extras;
import dev.spoor.sink.Mirror.Replica;
import dev.spoor.verify.Suspects.Suspect;
import dev.spoor.verify.Verdict.Counts;
import dev.spoor.verify.Verdict.Example;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts and lists the differences that lag does not explain, and tells which of them may be there on purpose. */
final class Judge {
    private final Table table;
    private final Replica replica;
    private final VerifyOptions options;
    private final List<Example> examples = new ArrayList<>();
    private final Map<Kind, Integer> listed = new EnumMap<>(Kind.class);
    private Counts found = Counts.NONE;

    Judge(Table table, Replica replica, VerifyOptions options) {
        this.table = table;
        this.replica = replica;
        this.options = options;
    }

    void take(Suspects suspects, Fingerprints prints) {
        suspects.forEach(suspect -> {
            found = found.plus(suspect.kind(), suspect.rows());
            if (listed.getOrDefault(suspect.kind(), 0) < options.examples()) {
                listed.merge(suspect.kind(), 1, Integer::sum);
                examples.add(exampleOf(suspect, prints));
            }
        });
    }

    Counts found() {
        return found;
    }

    List<Example> examples() {
        return examples.stream().sorted(Comparator.comparing(Example::kind)).toList();
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(replica.notes());
        Leeway leeway = replica.leeway();
        List<String> varying = table.columns().stream()
                .map(column -> column.name())
                .filter(leeway.varying()::contains)
                .toList();
        if (!varying.isEmpty()) {
            notes.add("Not compared, since they depend on the change or the time: " + String.join(", ", varying) + ".");
        }
        leeway.reasons().stream()
                .filter(reason -> reason.explains().stream().anyMatch(kind -> found.of(kind) > 0))
                .forEach(reason -> notes.add("This may be on purpose: " + reason.text() + "."));
        return notes.stream().distinct().toList();
    }

    /** The kinds of row that a repair is to leave alone. Other subscriptions' rows are never this one's to delete. */
    Set<Kind> spared() {
        Set<Kind> spared = EnumSet.noneOf(Kind.class);
        replica.leeway().reasons().forEach(reason -> spared.addAll(reason.spares()));
        spared.removeAll(options.forced());
        if (replica.extras() == Extras.SHARED) {
            spared.add(Kind.EXTRA);
        } else if (replica.extras() == Extras.DELETED) {
            spared.remove(Kind.EXTRA);
        }
        return spared;
    }

    /** What a repair says of the rows that it spares; null if there are none. */
    @Nullable
    String whySpared() {
        List<String> why = new ArrayList<>();
        for (Kind kind : spared()) {
            if (found.of(kind) > 0) {
                why.add(
                        switch (kind) {
                            case MISSING -> "The missing rows are left out; --overwrite sends them.";
                            case DIFFERING -> "The differing rows are kept; --overwrite replaces them.";
                            case EXTRA ->
                                replica.extras() == Extras.SHARED
                                        ? "The extra rows are kept. Give each subscription an origin, to tell its rows from the others'."
                                        : "The extra rows are kept; --delete-extra lets them go.";
                        });
            }
        }
        return why.isEmpty() ? null : String.join(" ", why);
    }

    /** A row that only the target has never passed the filters, so it may hold what they hide. */
    private Example exampleOf(Suspect suspect, Fingerprints prints) {
        Map<String, @Nullable String> key = new LinkedHashMap<>();
        for (int column : prints.key()) {
            String name = table.columns().get(column).name();
            boolean mayTell =
                    !table.key().isEmpty() || !replica.leeway().altered().contains(name);
            if (mayTell) {
                key.put(name, suspect.key().text(column));
            }
        }
        return new Example(
                suspect.kind(),
                Collections.unmodifiableMap(key),
                suspect.rows(),
                suspect.columns().stream().map(prints::nameOf).toList());
    }
}
