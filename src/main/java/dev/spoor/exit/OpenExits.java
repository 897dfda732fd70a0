package dev.spoor.exit;

import dev.spoor.change.ByTable;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.sink.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.text.CaseUtils;

/** A sink's exits from their start until a rollback, after which nothing that they remember is true. */
final class OpenExits {
    private record Open(StepContext context, Hooks hooks, Map<String, Optional<TableHooks.Bound>> byTable) {}

    private record Listener(StepContext context, CommitHook hook, Set<CommitHook.Point> events) {}

    final Pending pending;
    final Loan loan;
    private final ExitTables tables;
    private final List<Open> open = new ArrayList<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final ByTable<TableHooks> byTable = new ByTable<>(this::bind);
    private boolean watchesTables;

    OpenExits(Sink sink, ExitTables tables) {
        this.pending = new Pending(sink);
        this.loan = new Loan(sink, pending);
        this.tables = tables;
    }

    /** The caller closes it, also if this fails. */
    void open(Exits exits, List<Table> known) {
        Map<Object, Object> shared = new HashMap<>();
        for (ExitStep step : exits.steps()) {
            StepContext context = new StepContext(step, exits, loan, shared);
            Hooks hooks = context.run(() -> step.exit().open(context), () -> "to start");
            open.add(new Open(context, hooks, new LinkedHashMap<>()));
            CommitHook listener = hooks.commitHook();
            if (listener != null) {
                listeners.add(new Listener(context, listener, listener.events()));
            }
        }
        known.forEach(byTable::get);
    }

    TableHooks hooksOf(Table table) {
        return byTable.get(table);
    }

    boolean watchesTables() {
        return watchesTables;
    }

    boolean listensTo(CommitHook.Point point) {
        for (Listener listener : listeners) {
            if (listener.events.contains(point)) {
                return true;
            }
        }
        return false;
    }

    /** Fires every listener, and returns whether all agree. */
    boolean fire(CommitHook.Point point, Commit commit) {
        boolean agreed = true;
        for (Listener listener : listeners) {
            if (listener.events.contains(point)) {
                agreed &= listener.context.run(
                        () -> listener.hook.fire(point, commit),
                        () -> "at " + CaseUtils.toCamelCase(point.name(), false, '_') + " of " + commit.position());
            }
        }
        return agreed;
    }

    /** Gives the change as the listeners have left it. */
    SchemaChange fire(CommitHook.Point point, SchemaChange change) {
        SchemaChange passed = change;
        for (Listener listener : listeners) {
            SchemaChange given = passed;
            if (listener.events.contains(point) && given.fate() != SchemaChange.Fate.DROPPED) {
                passed = listener.context.run(
                        () -> listener.hook.fire(point, given),
                        () -> "at " + CaseUtils.toCamelCase(point.name(), false, '_') + " of " + change.table());
            }
        }
        return passed;
    }

    /** The tables' hooks end first, since they may use what the subscription's hold. */
    void close() {
        for (Open exit : open) {
            exit.byTable.values().forEach(bound -> bound.ifPresent(each -> finish(exit.context, each.hook()::close)));
        }
        open.forEach(exit -> finish(exit.context, exit.hooks::close));
    }

    private static void finish(StepContext context, AutoCloseable hook) {
        try {
            hook.close();
        } catch (Throwable failure) {
            context.log("It failed to finish: " + failure);
        }
    }

    /** A filter may give one table in several shapes, which share their hooks. */
    private TableHooks bind(Table table) {
        ExitTable described = null;
        List<TableHooks.Bound> hooks = new ArrayList<>();
        for (Open exit : open) {
            ExitTable named = tables.find(exit.context.step, table);
            if (named != null) {
                described = named;
                exit.byTable
                        .computeIfAbsent(named.toString(), name -> bind(exit, named))
                        .ifPresent(hooks::add);
            }
        }
        watchesTables |= !hooks.isEmpty();
        return new TableHooks(hooks.isEmpty() ? null : described, hooks);
    }

    private static Optional<TableHooks.Bound> bind(Open exit, ExitTable table) {
        Set<EntryPoint> chosen = exit.context.step.events();
        return exit.context.run(
                () -> Optional.ofNullable(exit.hooks.hookFor(table))
                        .map(hook -> new TableHooks.Bound(exit.context, hook, chosen != null ? chosen : hook.events())),
                () -> "to start on " + table);
    }
}
