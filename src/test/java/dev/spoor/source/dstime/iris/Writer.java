package dev.spoor.source.dstime.iris;

import static java.util.Objects.requireNonNull;

import dev.spoor.source.dstime.iris.simulator.Filer;
import dev.spoor.source.dstime.iris.simulator.Filer.Stored;
import dev.spoor.source.dstime.iris.simulator.Job;
import dev.spoor.source.dstime.iris.simulator.PersistentClass;
import dev.spoor.source.dstime.iris.simulator.Simulator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** An application's process that makes random transactions, one write or lock at a time. */
final class Writer {
    static final String COLUMN = "Name";

    private static final List<String> KEYS = List.of("7", "007", "é");

    private final Simulator server;
    private final List<PersistentClass> classes;
    private final Random random;
    private final Habits habits;
    private final Set<String> committed;
    private final Job job;
    private final Filer filer;
    private final Deque<Runnable> steps = new ArrayDeque<>();
    private final List<String> written = new ArrayList<>();

    record Habits(boolean locks, boolean rollsBack) {}

    /** The first class is the root. Each value is new, and goes into the set when it commits. */
    Writer(Simulator server, List<PersistentClass> classes, Random random, Habits habits, Set<String> committed) {
        this.server = server;
        this.classes = classes;
        this.random = random;
        this.habits = habits;
        this.committed = committed;
        job = server.startJob("application");
        filer = new Filer(job);
    }

    boolean isIdle() {
        return steps.isEmpty();
    }

    /** It mostly starts with one of these rows. */
    void begin(List<String> favourites) {
        job.begin();
        written.clear();
        steps.add(() -> lockRow(favourites));
        if (random.nextInt(3) == 0) {
            steps.add(() -> lockRow(List.of()));
        }
        steps.add(habits.rollsBack() && random.nextBoolean() ? this::rollBack : this::commit);
    }

    void step() {
        steps.remove().run();
    }

    private void lockRow(List<String> favourites) {
        PersistentClass fresh = classes.get(random.nextInt(classes.size()));
        List<String> all = List.copyOf(server.rows(classes.get(0)).keySet());
        List<String> ids = favourites.stream().anyMatch(all::contains)
                ? favourites.stream().filter(all::contains).toList()
                : all;
        Map<String, String> values =
                Map.of("Ward", "A", "Bed", KEYS.get(random.nextInt(KEYS.size())), COLUMN, "v" + random.nextLong());
        String id = ids.isEmpty() || random.nextInt(4) == 0
                ? filer.newId(fresh, values)
                : ids.get(random.nextInt(ids.size()));
        if (!habits.locks() || filer.lock(fresh, id, 0)) {
            steps.push(() -> write(id, fresh, values));
        }
    }

    private void write(String id, PersistentClass fresh, Map<String, String> values) {
        Stored old = filer.read(classes.get(0), id);
        PersistentClass type = old == null ? fresh : old.type();
        boolean deletes = old != null && random.nextInt(3) == 0;
        filer.write(type, id, deletes ? null : new Stored(type, values));
        written.add(requireNonNull(values.get(COLUMN)));
        steps.push(() -> filer.mark(type, id, deletes ? Filer.DELETE : old == null ? Filer.INSERT : Filer.UPDATE));
    }

    private void commit() {
        committed.addAll(written);
        job.commit();
    }

    private void rollBack() {
        if (job.rollBackOneWrite()) {
            steps.push(this::rollBack);
        }
    }
}
