package dev.spoor.trial;

import dev.spoor.camel.ChangeConverters;
import dev.spoor.change.Change;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.filter.FilterChain;
import dev.spoor.filter.FilterSetup;
import dev.spoor.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Runs filters on sample changes, as {@code spoor try} does. Samples are JSON Lines. Each run prepares the filters anew,
 * and a failure comes out as a {@link SpoorException}.
 *
 * <pre>{@code
 * Trial trial = new Trial(FilterChain.of("uselessdata").option("rule", "0000"));
 * List<String> out = trial.json("""
 *         {"operation":"insert","table":"t","after":{"id":1,"v":"0000x"}}""");
 * }</pre>
 */
public final class Trial {
    private final List<FilterSetup> steps;

    /** The steps run from left to right. */
    public Trial(FilterSetup... steps) {
        this.steps = List.of(steps);
    }

    /** What leaves the last filter, each change as a line of JSON in the form of the samples. */
    public List<String> json(String samples) {
        return changes(samples).stream().map(ChangeConverters::toJson).toList();
    }

    /** What leaves the last filter. */
    public List<Change> changes(String samples) {
        List<Change> changes = new ArrayList<>();
        run(new TextFile("samples", samples), (in, out) -> changes.addAll(out.changes()));
        return changes;
    }

    /** Gives each transaction of the samples, as it went in and as it came out. */
    public void run(TextFile file, BiConsumer<Transaction, Transaction> observer) {
        Samples samples = new Samples(file);
        List<FilterChain> chains = new ArrayList<>();
        try {
            List<Table> tables = samples.tables();
            for (FilterSetup step : steps) {
                FilterChain chain = step.onSamples().prepare();
                chains.add(chain);
                tables = chain.tables(tables);
            }
            for (Transaction transaction : samples.transactions()) {
                observer.accept(transaction, pass(transaction, chains));
            }
        } finally {
            chains.forEach(FilterChain::close);
        }
    }

    private static Transaction pass(Transaction transaction, List<FilterChain> chains) {
        try {
            Transaction passed = transaction;
            for (FilterChain chain : chains) {
                passed = chain.filter(passed);
            }
            return passed;
        } catch (SpoorException failure) {
            throw new SpoorException(
                    failure.kind(), failure.getMessage() + " (at " + transaction.position() + ")", failure.getCause());
        }
    }
}
