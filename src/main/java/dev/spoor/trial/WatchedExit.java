package dev.spoor.trial;

import dev.spoor.change.Finding;
import dev.spoor.change.TablePatterns;
import dev.spoor.exit.Commit;
import dev.spoor.exit.CommitHook;
import dev.spoor.exit.EntryPoint;
import dev.spoor.exit.Exit;
import dev.spoor.exit.ExitContext;
import dev.spoor.exit.ExitEvent;
import dev.spoor.exit.ExitStep;
import dev.spoor.exit.ExitTable;
import dev.spoor.exit.Hooks;
import dev.spoor.exit.Image;
import dev.spoor.exit.TableHook;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An exit in a trial: it notes what the exit does, and leaves out what needs a database. */
final class WatchedExit implements Exit {
    private static final Hooks NONE = table -> null;

    private final ExitStep step;
    private final Consumer<Note> notes;

    private WatchedExit(ExitStep step, Consumer<Note> notes) {
        this.step = step;
        this.notes = notes;
    }

    /** It picks its tables itself, since a sink refuses a pattern that matches none, and samples have only some. */
    static ExitStep around(ExitStep step, Consumer<Note> notes) {
        return new ExitStep(
                step.name(), new WatchedExit(step, notes), null, step.events(), step.parameter(), step.replace());
    }

    @Override
    public List<Finding> check(ExitContext context, List<ExitTable> tables) {
        if (tables.stream().noneMatch(this::isNamed) && step.tables() != null) {
            note(Note.Kind.NOTE, "is for the tables " + step.tables() + ", and no sample is.");
        }
        return List.of();
    }

    @Override
    public Hooks open(ExitContext outer) throws Exception {
        TrialContext context = new TrialContext(outer, why -> note(Note.Kind.SKIP, why));
        Hooks hooks = context.attempt(() -> step.exit().open(context), "altogether", NONE);
        return new Hooks() {
            @Override
            public @Nullable TableHook hookFor(ExitTable table) throws Exception {
                if (!isNamed(table)) {
                    return null;
                }
                Optional<TableHook> hook = context.attempt(
                        () -> Optional.ofNullable(hooks.hookFor(table)), "for " + table, Optional.empty());
                return hook.map(own -> new WatchedTable(own, context)).orElse(null);
            }

            @Override
            public @Nullable CommitHook commitHook() {
                CommitHook hook = hooks.commitHook();
                return hook == null ? null : new WatchedCommits(hook, context);
            }

            @Override
            public void close() throws Exception {
                hooks.close();
            }
        };
    }

    private boolean isNamed(ExitTable table) {
        TablePatterns patterns = step.tables();
        return patterns == null || patterns.matches(table.schema(), table.name());
    }

    private void note(Note.Kind kind, String text) {
        notes.accept(new Note(kind, step.name() + " " + text));
    }

    private final class WatchedTable implements TableHook {
        private final TableHook hook;
        private final TrialContext context;

        WatchedTable(TableHook hook, TrialContext context) {
            this.hook = hook;
            this.context = context;
        }

        @Override
        public Set<EntryPoint> events() {
            return hook.events();
        }

        @Override
        public boolean fire(ExitEvent event) throws Exception {
            Map<Integer, @Nullable String> before = valuesOf(event.before(), event.table());
            Map<Integer, @Nullable String> after = valuesOf(event.after(), event.table());
            boolean allowed = context.attempt(() -> hook.fire(event), event.occasion(), true);
            if (event.point().allowsSkipping() && !allowed) {
                note(Note.Kind.VETO, event.occasion());
            } else if (event.point().allowsSkipping()) {
                noteEdits(event, before, event.before(), "the old row's ");
                noteEdits(event, after, event.after(), "");
            }
            return allowed;
        }

        @Override
        public void close() throws Exception {
            hook.close();
        }

        private void noteEdits(
                ExitEvent event, Map<Integer, @Nullable String> old, @Nullable Image image, String whose) {
            Map<Integer, @Nullable String> now = valuesOf(image, event.table());
            List<String> edited = now.keySet().stream()
                    .sorted()
                    .filter(column -> !old.containsKey(column) || !Objects.equals(old.get(column), now.get(column)))
                    .map(column -> event.table().columns().get(column).name())
                    .toList();
            if (!edited.isEmpty()) {
                note(Note.Kind.EDIT, "set " + whose + String.join(", ", edited) + " " + event.occasion());
            }
        }

        private static Map<Integer, @Nullable String> valuesOf(@Nullable Image image, ExitTable table) {
            Map<Integer, @Nullable String> values = new HashMap<>();
            if (image != null) {
                IntStream.range(0, table.columns().size())
                        .filter(column -> !image.isAbsent(column))
                        .forEach(column -> values.put(column, image.text(column)));
            }
            return values;
        }
    }

    private final class WatchedCommits implements CommitHook {
        private final CommitHook hook;
        private final TrialContext context;

        WatchedCommits(CommitHook hook, TrialContext context) {
            this.hook = hook;
            this.context = context;
        }

        @Override
        public Set<Point> events() {
            return hook.events();
        }

        @Override
        public boolean fire(Point point, Commit commit) throws Exception {
            boolean agreed = context.attempt(() -> hook.fire(point, commit), "at " + point, true);
            if (!agreed && point == Point.BEFORE_PHYSICAL_COMMIT) {
                note(Note.Kind.NOTE, "deferred the commit.");
            }
            return agreed;
        }
    }
}
