package dev.spoor.verify;

import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.TablePatterns;
import dev.spoor.sink.Sink;
import dev.spoor.source.Source;
import dev.spoor.source.View;
import dev.spoor.source.Viewable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one subscription's source with each of its sinks that can be read back. */
public final class Verification {
    /**
     * A subscription, whether it runs or not.
     *
     * @param runs whether an instance in this home runs it, or is trying to
     */
    public record Subject(String name, Source source, List<Way> ways, BooleanSupplier runs, ThreadFactory threads) {
        View view() {
            return ((Viewable) source).view();
        }
    }

    private final Subject subject;
    private final VerifyOptions options;
    private final List<TablePatterns> patterns;
    private final List<Way> ways = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Connects to nothing yet. */
    public Verification(Subject subject, VerifyOptions options) {
        this.subject = subject;
        this.options = options;
        this.patterns = options.patterns();
        if (!(subject.source instanceof Viewable)) {
            notes.add(subject.name + " cannot be compared, since its source has changes, but no tables to read.");
            return;
        }
        for (Way way : subject.ways) {
            try (Sink sink = way.sinks().get()) {
                if (sink.mirror() != null) {
                    ways.add(way);
                } else {
                    notes.add(subject.name + ": " + way.sink() + " cannot be compared, since it keeps no copy of the"
                            + " tables. Only cdc-jdbc does, with mode=mirror.");
                }
            }
        }
    }

    /** Those of the options' patterns that name a table which reaches a sink that can be compared. */
    public List<String> matchedPatterns() {
        List<Table> tables = new ArrayList<>();
        for (Way way : patterns.isEmpty() ? List.<Way>of() : ways) {
            try (View view = subject.view();
                    Filters filters = new Filters(way.filters(), view.tables())) {
                tables.addAll(filters.tables());
            }
        }
        return patterns.stream()
                .filter(pattern -> tables.stream().anyMatch(table -> names(pattern, table)))
                .map(TablePatterns::toString)
                .toList();
    }

    /** Why its source, or some of its sinks, cannot be compared. */
    public List<String> exclusions() {
        return List.copyOf(notes);
    }

    public boolean isPossible() {
        return !ways.isEmpty();
    }

    public Report compare() {
        return new Report(examine().stream().map(Examined::verdict).toList(), notes);
    }

    /**
     * Compares, and has the differences mended. If that fails, the report says why, and shows what was done before.
     *
     * @param mender gives {@link Repair#Repair its request} to the subscription, and takes the lines of the answer
     */
    public Report repair(BiConsumer<List<String>, Consumer<String>> mender) {
        List<Examined> all = examine();
        List<Order> orders =
                all.stream().flatMap(each -> Stream.ofNullable(each.order())).toList();
        Map<Order, Verdict.@Nullable Repaired> done = new HashMap<>();
        try {
            if (!orders.isEmpty()) {
                mender.accept(
                        orders.stream().map(Order::toWord).toList(),
                        line -> done.put(orders.get(done.size()), Repair.parse(line)));
            }
        } catch (SpoorException failure) {
            notes.add("The repair has failed: " + failure.getMessage());
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (Examined each : all) {
            Verdict.Repaired repaired = done.get(each.order());
            Verdict verdict = repaired == null ? each.verdict() : each.verdict().after(repaired);
            verdicts.add(each.caveat() == null || verdict.isRight() ? verdict : verdict.noting(each.caveat()));
        }
        return new Report(verdicts, notes);
    }

    private List<Examined> examine() {
        List<Examined> all = new ArrayList<>();
        for (Way way : ways) {
            Examiner examiner = new Examiner(subject, way, options);
            all.addAll(examiner.examine(
                    table -> patterns.isEmpty() || patterns.stream().anyMatch(pattern -> names(pattern, table))));
            if (examiner.foundItStopped()) {
                notes.add(subject.name + " was not running into " + way.sink()
                        + ", so any change that it had yet to deliver counts as a difference.");
            }
        }
        return all;
    }

    private static boolean names(TablePatterns pattern, Table table) {
        return pattern.matches(table.schema(), table.name())
                || pattern.matches(table.source().schema(), table.source().name());
    }
}
