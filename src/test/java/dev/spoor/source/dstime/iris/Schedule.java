package dev.spoor.source.dstime.iris;

import dev.spoor.change.SpoorException;
import dev.spoor.source.dstime.DstimeOptions.Keep;
import dev.spoor.source.dstime.iris.simulator.Job;
import dev.spoor.source.dstime.iris.simulator.PersistentClass;
import dev.spoor.source.dstime.iris.simulator.Simulator;
import dev.spoor.testing.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run that a seed decides. Before any use of a global or a lock by Spoor, writers may take steps, the sink may
 * commit, the clock may move either way, and Spoor may crash. After a few transactions, Spoor catches up in peace.
 */
final class Schedule {
    private static final List<String> TABLES = List.of("Demo.Patient", "Demo.Inpatient");
    private static final String DATA = "^Demo.PatientD";
    private static final int ROUNDS = 6;

    private final Random random;
    private final Variant variant;
    private final Setting setting;
    private final Simulator simulator = new Simulator();
    private final List<PersistentClass> classes = new ArrayList<>();
    private final List<Writer> writers = new ArrayList<>();
    private final Set<String> committed = new HashSet<>();
    private final Pipeline pipeline;
    private final int calm;
    private int transactionsLeft;
    private int crashesLeft;

    /** What a test holds fixed. */
    enum Setting {
        COUNTER_BUCKETS,
        CLOCK_BUCKETS,
        /** A subclass with a table of its own, and ids of two parts, which come again after a delete. */
        FAMILY,
        /** Others purge the markers and truncate the table. */
        PURGES,
        /** With {@code markers=keep}, a clock that never goes back, and writers that never roll back. */
        KEPT,
        /** With both, which that mode mends only by reconciling. */
        KEPT_AND_RECONCILED;

        @Nullable
        Keep keep() {
            return this == KEPT || this == KEPT_AND_RECONCILED ? new Keep(Duration.ofHours(1), Duration.ZERO) : null;
        }
    }

    /** @param dirtyValues those that were delivered and never committed */
    record Outcome(Map<String, List<String>> source, Map<String, List<String>> target, List<String> dirtyValues) {
        boolean endsEqual() {
            return source.equals(target);
        }
    }

    private Schedule(long seed, Variant variant, Setting setting) {
        // The first numbers of neighbouring seeds are alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        this.variant = variant;
        this.setting = setting;
        pipeline = Server.of(simulator).pipeline("ward", "", setting.keep());
        calm = 1 + random.nextInt(3);
    }

    static Outcome run(long seed, Variant variant, Setting setting) {
        Schedule schedule = new Schedule(seed, variant, setting);
        try {
            schedule.prepare();
            return schedule.play();
        } finally {
            schedule.simulator.close();
        }
    }

    private void prepare() {
        PersistentClass patient = simulator
                .define(TABLES.get(0), null)
                .parameter("DSTIME", "AUTO")
                .column("Ward", "varchar")
                .column("Bed", "varchar")
                .column(Writer.COLUMN, "varchar");
        classes.add(patient);
        if (setting != Setting.COUNTER_BUCKETS) {
            patient.parameter("DSINTERVAL", random.nextBoolean() ? "1" : "5");
        }
        if (setting == Setting.FAMILY) {
            classes.add(simulator.define(TABLES.get(1), patient.idKey(List.of("Ward", "Bed"))));
        }
        Server.of(simulator).script(variant.functions());
        writeInPeace(random.nextInt(6));
        Writer.Habits habits = new Writer.Habits(variant != Variant.WRITERS_TAKE_NO_LOCK, setting != Setting.KEPT);
        for (int i = habits.locks() ? 2 : 1; i > 0; i--) {
            writers.add(new Writer(simulator, classes, random, habits, committed));
        }
    }

    /** Ends with the first round that leaves the target wrong, before a later change can hide that. */
    private Outcome play() {
        pipeline.whileWaiting(() -> {});
        for (int round = 1; ; round++) {
            writeInPeace(1);
            transactionsLeft = 1 + random.nextInt(2);
            crashesLeft = random.nextInt(3) - 1;
            simulator.betweenSteps(this::disturb);
            while (isBusy()) {
                poll();
            }
            simulator.betweenSteps((job, global) -> {});
            if (setting == Setting.KEPT_AND_RECONCILED) {
                pipeline.outdateCopies();
            }
            pipeline.catchUp();
            Outcome outcome = outcome();
            if (round == ROUNDS || !outcome.endsEqual()) {
                return outcome;
            }
        }
    }

    private void writeInPeace(int transactions) {
        Writer writer = new Writer(simulator, classes, random, new Writer.Habits(true, false), committed);
        for (int i = 0; i < transactions; i++) {
            writer.begin(List.of());
            while (!writer.isIdle()) {
                writer.step();
            }
        }
    }

    private void poll() {
        try {
            pipeline.attempt(log -> Unchecked.run(() -> {
                while (isBusy()) {
                    log.poller().step();
                }
            }));
        } catch (SpoorException | IllegalStateException failure) {
            requireCrashOrNewCopy(failure);
        }
    }

    private static void requireCrashOrNewCopy(RuntimeException failure) {
        boolean outdated = failure instanceof SpoorException known && known.kind() == SpoorException.Kind.OUTDATED;
        if (!outdated && !String.valueOf(failure.getMessage()).contains("Communication link failure")) {
            throw failure;
        }
    }

    private boolean isBusy() {
        return transactionsLeft > 0 || !writers.stream().allMatch(Writer::isIdle);
    }

    /** Mostly where it matters: at the rows and their markers. */
    private void disturb(Job spoor, String global) {
        if (random.nextInt(global.startsWith("^spoor") ? 5 * calm : calm) > 0) {
            return;
        }
        Writer writer = writers.get(random.nextInt(writers.size()));
        List<String> pending = simulator.subscripts("^spoorCdc", TABLES.get(0), Notes.PENDING);
        // A race is likeliest on a pending row, while Spoor locks and reads.
        boolean racy = global.equals(DATA) && !pending.isEmpty();
        if (writer.isIdle() && transactionsLeft > 0 && random.nextInt(racy ? 2 : 12) == 0) {
            transactionsLeft--;
            writer.begin(pending);
        }
        for (int steps = random.nextBoolean() ? 2 : random.nextInt(12); steps > 0 && !writer.isIdle(); steps--) {
            writer.step();
        }
        switch (random.nextInt(12)) {
            case 0 -> simulator.moveClock(random.nextInt(setting == Setting.KEPT ? 0 : -3, 6));
            case 1 -> simulator.advanceCounterBucket();
            case 2 -> crash(spoor);
            case 3 -> purge();
            case 4, 5, 6, 7 -> pipeline.awaitDelivered();
            default -> pipeline.deliverOne();
        }
    }

    private void crash(Job spoor) {
        if (crashesLeft-- > 0) {
            spoor.end();
            if (variant == Variant.KILL_WITH_NO_PENDING_RECORD) {
                simulator.kill("^spoorCdc", TABLES.get(0), Notes.PENDING);
            }
        }
    }

    private void purge() {
        if (setting != Setting.PURGES || !isBusy()) {
            return;
        }
        if (writers.stream().allMatch(Writer::isIdle)) {
            simulator.truncate(classes.get(0));
        } else if (random.nextInt(3) == 0) {
            simulator.kill("^OBJ.DSTIME", TABLES.get(0));
        }
    }

    private Outcome outcome() {
        Map<String, List<String>> source = new TreeMap<>();
        Map<String, List<String>> target = new TreeMap<>();
        for (int i = 0; i < classes.size(); i++) {
            source.put(
                    TABLES.get(i),
                    simulator.rows(classes.get(i)).entrySet().stream()
                            .map(row -> row.getKey() + "=" + row.getValue().get(Writer.COLUMN))
                            .toList());
            target.put(TABLES.get(i), pipeline.values(TABLES.get(i), Writer.COLUMN));
        }
        List<String> dirty = pipeline.history().stream()
                .filter(change -> change.after() != null)
                .map(change -> String.valueOf(Pipeline.valuesOf(change).get(Writer.COLUMN)))
                .filter(value -> !committed.contains(value))
                .toList();
        return new Outcome(source, target, dirty);
    }
}
