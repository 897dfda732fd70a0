package dev.spoor.sink.jdbc;

import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.Position;
import dev.spoor.change.RowChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The cascades that wait behind the row changes of a batch. Each needs the target's rows as they were at its time, which
 * ends the batch's netting, so it waits for as long as what follows could as well have come before it.
 */
final class Cascades {
    /** Each change is held against all of them. */
    private static final int MOST_RUNS = 64;

    private final CascadeRun.Means means;
    private final List<CascadeRun> waiting = new ArrayList<>();

    Cascades(JdbcOptions options, Target target, Shaping shaping, Function<Table, Mapping> mappings) {
        // These rows were just found, so no rule for conflicts applies to them.
        SingleChanges singles = new SingleChanges(options, target.writes(), conflict -> {
            throw SpoorException.stopped(conflict + " A foreign key's cascade had just found that row, so a trigger"
                    + " or another writer is in its way. Stop that, and run again.");
        });
        means = new CascadeRun.Means(
                options, target.writes(), shaping, mappings, new Applier(target, mappings, singles));
    }

    /** Whether those that wait must be run before this row change or cascade. */
    boolean comeBefore(Change change) {
        for (CascadeRun run : waiting) {
            if (change instanceof Cascade cascade ? !mayPass(cascade, run) : !mayPass((RowChange) change, run)) {
                return true;
            }
        }
        return waiting.size() >= MOST_RUNS;
    }

    void add(Cascade cascade, Position position) {
        if (means.shaping().audits()) {
            throw cascade.refusedBy(means.options().place() + " with mode=audit")
                    .at(position);
        }
        CascadeRun run =
                waiting.stream().filter(each -> each.takes(cascade)).findFirst().orElse(null);
        if (run == null) {
            run = new CascadeRun(means, cascade, position);
            waiting.add(run);
        }
        run.add(cascade);
    }

    void run() throws SQLException {
        for (CascadeRun run : waiting) {
            run.run();
        }
        forget();
    }

    void forget() {
        waiting.clear();
    }

    /** A row that the source could still delete is none of those that the cascade deleted. */
    private static boolean mayPass(RowChange change, CascadeRun run) {
        return !run.tableIds.contains(change.table().id())
                || (run.onlyDeletes && change.after() == null && !change.lenient());
    }

    private static boolean mayPass(Cascade cascade, CascadeRun run) {
        // In one run, a later cascade's first step overtakes an earlier one's second.
        return (run.takes(cascade) && run.tableIds.size() == cascade.tables().size())
                || (run.onlyDeletes
                        && cascade.steps().stream()
                                .allMatch(step -> step.effect().deletes()))
                || cascade.tables().stream().noneMatch(table -> run.tableIds.contains(table.id()));
    }
}
