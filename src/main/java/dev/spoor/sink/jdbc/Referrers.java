package dev.spoor.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.ColumnType;
import dev.spoor.change.Likeness;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the target's rows that refer to some values, as the source would compare them. The target narrows them down.
 * Where it compares a text otherwise than the source, all values of that column are read and judged here.
 */
final class Referrers {
    private static final int MOST_VALUES = 500;
    private static final int PAGE_ROWS = 20_000;
    private static final long PAGE_BYTES = 4 << 20;

    /** A parent's values, by the step's columns. See {@link dev.spoor.change.Cascade}. */
    record Reference(Row before, @Nullable Row after) {}

    /** A row, and the place among the references of the one that it refers to. */
    record Referrer(Row row, int reference) {}

    /** As many as fit in memory. */
    static final class Page {
        final List<Referrer> rows = new ArrayList<>();
        private long weight;

        boolean isFull() {
            return rows.size() >= PAGE_ROWS || weight >= PAGE_BYTES;
        }
    }

    private final Writes writes;
    private final Mapping mapping;
    private final CascadeStep step;
    private final @Nullable Origin origin;
    private final boolean exactText;
    private final Consumer<Row> unsure;
    private final int[] wanted;
    private final int width;
    private final boolean[] collatedThere;

    /**
     * The step is in the table as it is shaped.
     *
     * @param exactText whether to leave every comparison to the target
     * @param unsure hears of a row that may refer to one of the values or not
     */
    Referrers(
            Writes writes,
            Mapping mapping,
            CascadeStep step,
            @Nullable Origin origin,
            boolean exactText,
            Consumer<Row> unsure) {
        this.writes = writes;
        this.mapping = mapping;
        this.step = step;
        this.origin = origin;
        this.exactText = exactText;
        this.unsure = unsure;
        width = step.columns().size();
        collatedThere = new boolean[width];
        for (int i = 0; i < width; i++) {
            collatedThere[i] =
                    isLoose(i) && writes.collatesAlike(mapping, step.columns().get(i));
        }
        Set<Integer> needed = new LinkedHashSet<>(step.columns());
        IntStream.of(mapping.key()).forEach(needed::add);
        step.next().forEach(next -> needed.addAll(next.columns()));
        wanted = needed.stream().mapToInt(column -> column).sorted().toArray();
    }

    /** How many of the first references can be looked up together, with the result of taking them in turn. */
    int together(List<Reference> references) {
        int most = Math.min(MOST_VALUES, references.size());
        boolean comparable = IntStream.range(0, width).allMatch(i -> isText(i) || readsBackAlike(i));
        if (step.effect() != CascadeStep.Effect.UPDATE) {
            return width == 1 || (comparable && IntStream.range(0, width).noneMatch(this::isCollatedThere)) ? most : 1;
        }
        if (!comparable || IntStream.range(0, width).anyMatch(this::isCollatedThere)) {
            return 1;
        }
        Set<List<String>> given = new LinkedHashSet<>();
        for (int i = 0; i < most; i++) {
            Reference reference = references.get(i);
            // A row that one update has moved must be found by the next.
            if (given.contains(outlineOf(reference.before()))) {
                return i;
            }
            given.add(outlineOf(requireNonNull(reference.after()).filledFrom(reference.before())));
        }
        return most;
    }

    /** The first rows that are still to be changed, in the order of their references. */
    Page find(List<Reference> references) throws SQLException {
        Map<Integer, Set<String>> among = new LinkedHashMap<>();
        if (origin != null) {
            among.put(0, Set.of(origin.value()));
        }
        for (int i = 0; i < width; i++) {
            if (!isJudgedHere(i)) {
                Set<String> values = among.computeIfAbsent(step.columns().get(i), column -> new LinkedHashSet<>());
                for (Reference reference : references) {
                    values.add(requireNonNull(reference.before().text(i)));
                }
            }
        }
        boolean updates = step.effect() == CascadeStep.Effect.UPDATE;
        boolean judges = IntStream.range(0, width).anyMatch(i -> isText(i) && !isCollatedThere(i))
                || (references.size() > 1 && (updates || width > 1));
        Map<List<String>, List<Integer>> byOutline = new HashMap<>();
        for (int i = 0; judges && i < references.size(); i++) {
            byOutline
                    .computeIfAbsent(outlineOf(references.get(i).before(), references), outline -> new ArrayList<>())
                    .add(i);
        }
        Page page = new Page();
        writes.find(mapping, among, wanted, judges || updates ? 0 : PAGE_ROWS, row -> {
            int reference = judges ? referenceOf(row, references, byOutline) : 0;
            if (reference >= 0 && !(updates && isUpdated(row, references.get(reference)))) {
                page.rows.add(new Referrer(row, reference));
                page.weight += row.weight();
            }
            return !page.isFull();
        });
        page.rows.sort(Comparator.comparingInt(Referrer::reference));
        return page;
    }

    private int referenceOf(Row row, List<Reference> references, Map<List<String>, List<Integer>> byOutline) {
        Row values = row.picked(step.columns());
        List<Integer> candidates = byOutline.getOrDefault(outlineOf(values, references), List.of());
        boolean doubted = false;
        for (int candidate : candidates) {
            Row before = references.get(candidate).before();
            if (holds(values, before, likeness -> likeness::isSame)) {
                return candidate;
            }
            doubted |= holds(values, before, likeness -> likeness::mayBeSame);
        }
        if (doubted) {
            unsure.accept(row);
        }
        return -1;
    }

    private boolean holds(Row one, Row other, Function<Likeness, BiPredicate<String, String>> test) {
        return IntStream.range(0, width)
                .filter(this::isJudgedHere)
                .allMatch(i -> test.apply(step.likeness().get(i))
                        .test(requireNonNull(one.text(i)), requireNonNull(other.text(i))));
    }

    /** After a change of spelling alone, a row is still found by the old one. */
    private boolean isUpdated(Row row, Reference reference) {
        Row after = requireNonNull(reference.after());
        Row values = row.picked(step.columns());
        return values.matches(
                after.filledFrom(values), IntStream.range(0, width).toArray());
    }

    private List<String> outlineOf(Row values) {
        return outlineOf(values, false);
    }

    /** With one reference, the target has settled all but the texts that it compares otherwise. */
    private List<String> outlineOf(Row values, List<Reference> references) {
        return outlineOf(values, references.size() == 1);
    }

    private List<String> outlineOf(Row values, boolean onlyTexts) {
        List<String> outline = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            String text = values.text(i);
            if (text == null) {
                return List.of();
            } else if (isJudgedHere(i)) {
                outline.add(step.likeness().get(i).outline(text));
            } else if (!onlyTexts || (isText(i) && !isCollatedThere(i))) {
                outline.add(text);
            }
        }
        return outline;
    }

    private boolean isJudgedHere(int i) {
        return !exactText && isLoose(i) && !isCollatedThere(i);
    }

    /** Whether the target's column has the source's own collation, which then finds more than equal bytes. */
    private boolean isCollatedThere(int i) {
        return collatedThere[i];
    }

    private boolean isLoose(int i) {
        return !step.likeness().get(i).equals(Likeness.EXACT);
    }

    private boolean isText(int i) {
        return sourceType(i).logical() == LogicalType.TEXT;
    }

    /** Whether the target gives a value back in the very text that the source has. */
    private boolean readsBackAlike(int i) {
        LogicalType type = sourceType(i).logical();
        return (type.isExactNumber() || type == LogicalType.BINARY)
                && sourceType(i).structure().equals(targetType(i).structure());
    }

    private ColumnType sourceType(int i) {
        return mapping.source(step.columns().get(i)).type();
    }

    private ColumnType targetType(int i) {
        return mapping.target(step.columns().get(i)).column().type();
    }
}
