package dev.spoor.verify;

import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TablePatterns;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * What a user wants of a verification.
 *
 * @param tables patterns for their names on the source or on the target; none for all tables
 * @param examples how many keys of each kind are listed for a table
 * @param patience how long to wait, each time, for a running subscription to catch up
 * @param forced the kinds of row that a repair is to mend even where they may be so on purpose
 */
public record VerifyOptions(List<String> tables, int examples, Duration patience, Set<Kind> forced) {
    public static final VerifyOptions DEFAULT = new VerifyOptions(List.of(), 20, Duration.ofMinutes(10), Set.of());

    public VerifyOptions {
        tables = List.copyOf(tables);
        forced = Set.copyOf(forced);
        if (examples < 0 || patience.isNegative()) {
            throw SpoorException.misconfigured(
                    "Neither the limit nor the time to wait can be negative. Give a number from 0 up.");
        }
    }

    public VerifyOptions of(String... some) {
        return new VerifyOptions(List.of(some), examples, patience, forced);
    }

    public VerifyOptions waiting(Duration longest) {
        return new VerifyOptions(tables, examples, longest, forced);
    }

    public VerifyOptions forcing(Kind... kinds) {
        return new VerifyOptions(tables, examples, patience, Set.of(kinds));
    }

    /** The patterns one by one, also where they were given as comma lists. */
    public List<String> eachTable() {
        return patterns().stream().map(TablePatterns::toString).toList();
    }

    List<TablePatterns> patterns() {
        return tables.stream()
                .flatMap(list -> new TablePatterns(list).each().stream())
                .toList();
    }
}
