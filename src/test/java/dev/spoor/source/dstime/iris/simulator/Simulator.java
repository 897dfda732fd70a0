package dev.spoor.source.dstime.iris.simulator;

import dev.spoor.source.dstime.iris.simulator.Filer.Stored;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One namespace of a simulated server. Statements run one at a time; {@link #betweenSteps} gets inside them. */
public final class Simulator implements AutoCloseable {
    public static final String ADMINISTRATOR = "_SYSTEM";
    public static final String PASSWORD = "open-sesame";

    static final String MARKERS = "^OBJ.DSTIME";

    private final Globals globals = new Globals();
    private final Locks locks = new Locks();
    private final Map<String, PersistentClass> classes = new LinkedHashMap<>();
    private final Map<String, ObjectScript> functions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> cubeSources = new HashMap<>();
    private final Set<String> grants = new HashSet<>();
    private final String namespace = SimulatorDriver.publish(this);
    private @Nullable Listener listener;
    private BiConsumer<Job, String> betweenSteps = (job, global) -> {};
    private boolean interleaving;
    private long clock = 5_870_000_000L;

    /** For connections from this JVM. */
    public String url() {
        return "jdbc:IRIS://127.0.0.1:0/" + namespace;
    }

    /** For connections from another process. */
    public synchronized int listen() {
        if (listener == null) {
            listener = new Listener(this);
        }
        return listener.port();
    }

    public String namespace() {
        return namespace;
    }

    public synchronized PersistentClass define(String name, @Nullable PersistentClass parent) {
        PersistentClass defined = new PersistentClass(name, parent);
        classes.put(name, defined);
        return defined;
    }

    /** Compiles a cube, which gives it a fact class that refers to its source. */
    public synchronized void defineCube(String cube, String sourceClass) {
        cubeSources.put(cube + ".Fact", sourceClass);
    }

    /** Runs before a job uses or locks a global, with its name. It may run other jobs, or end that one. */
    public void betweenSteps(BiConsumer<Job, String> action) {
        betweenSteps = action;
    }

    public synchronized Job startJob(String user) {
        return new Job(this, user);
    }

    /** Seconds since 1840-12-31, in UTC. */
    public synchronized long clock() {
        return clock;
    }

    public synchronized void moveClock(long seconds) {
        clock += seconds;
    }

    /** As a consumer does for the classes that have no DSINTERVAL. */
    public synchronized void advanceCounterBucket() {
        increment(List.of(MARKERS));
    }

    /** The subscripts under a node of a global. */
    public synchronized List<String> subscripts(String... reference) {
        return globals.subscripts(List.of(reference));
    }

    public synchronized void kill(String... reference) {
        globals.kill(List.of(reference));
    }

    /** The rows of a table by their ids, committed or not. */
    public synchronized Map<String, Map<String, String>> rows(PersistentClass type) {
        Map<String, Map<String, String>> rows = new TreeMap<>();
        for (String id : globals.subscripts(type.extentNode())) {
            if (globals.get(type.rowNode(id)) instanceof Stored row
                    && row.type().ancestry().contains(type)) {
                rows.put(id, row.values());
            }
        }
        return rows;
    }

    /** Removes the rows and the id counter, and leaves the markers as they are. */
    public synchronized void truncate(PersistentClass type) {
        globals.kill(type.extentNode());
    }

    /** The names of the globals that hold a lock. */
    public synchronized List<String> lockedGlobals() {
        return locks.all().stream().map(lock -> lock.reference().get(0)).toList();
    }

    @Override
    public synchronized void close() {
        SimulatorDriver.withdraw(namespace);
        if (listener != null) {
            listener.close();
        }
    }

    void interleave(Job job, List<String> reference) {
        if (!interleaving) {
            interleaving = true;
            try {
                betweenSteps.accept(job, reference.get(0));
            } finally {
                interleaving = false;
            }
        }
        job.requireAlive();
    }

    /** Lets other threads' statements run meanwhile. */
    synchronized boolean await(BooleanSupplier attempt, int timeoutSeconds) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeoutSeconds);
        while (!attempt.getAsBoolean()) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            try {
                wait(2);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }

    String increment(List<String> reference) {
        Object old = globals.get(reference);
        String next = Long.toString(old == null ? 1 : Long.parseLong(old.toString()) + 1);
        globals.set(reference, next);
        return next;
    }

    void grant(String user, String right) {
        grants.add((user + " " + right).toUpperCase(Locale.ROOT));
    }

    boolean allows(Job job, String right) {
        return job.user().equals(ADMINISTRATOR) || grants.contains((job.user() + " " + right).toUpperCase(Locale.ROOT));
    }

    void require(Job job, String right) {
        if (!allows(job, right)) {
            throw new SqlError(SqlError.PRIVILEGE, "Privilege violation");
        }
    }

    PersistentClass classNamed(String name) {
        PersistentClass found = classes.get(name);
        if (found == null) {
            throw new SqlError(SqlError.FATAL, "<CLASS DOES NOT EXIST>");
        }
        return found;
    }

    PersistentClass classOfTable(String table) {
        return classes.values().stream()
                .filter(type -> type.hasExtent() && table.equalsIgnoreCase(type.schema() + "." + type.table()))
                .findAny()
                .orElseThrow(() -> new SqlError(SqlError.NO_TABLE, "Table or view not found"));
    }

    Collection<PersistentClass> classes() {
        return classes.values();
    }

    Map<String, ObjectScript> functions() {
        return functions;
    }

    Map<String, String> cubeSources() {
        return cubeSources;
    }

    Globals globals() {
        return globals;
    }

    Locks locks() {
        return locks;
    }
}
