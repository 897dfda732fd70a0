package dev.spoor.source.dstime.iris.simulator;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows as IRIS is assumed to: the lock, then the data, then the marker. Each is a step of its own. */
public final class Filer {
    public static final String UPDATE = "0";
    public static final String INSERT = "1";
    public static final String DELETE = "2";

    private final Job job;

    /** A row in its global, with its most specific class. */
    public record Stored(PersistentClass type, Map<String, String> values) {}

    public Filer(Job job) {
        this.job = job;
    }

    /** A rollback does not take an id back. */
    public String newId(PersistentClass type, Map<String, String> values) {
        if (!type.idKey().isEmpty()) {
            return type.idKey().stream().map(values::get).collect(joining("||"));
        }
        return job.server().increment(type.extentNode());
    }

    /** Holds the row until the transaction ends. */
    public boolean lock(PersistentClass type, String id, int timeoutSeconds) {
        boolean locked = job.lock(type.rowNode(id), false, timeoutSeconds);
        if (locked) {
            job.unlock(type.rowNode(id), false, false);
        }
        return locked;
    }

    /** Null also for a row of the extent that is of another class. */
    public @Nullable Stored read(PersistentClass type, String id) {
        List<String> node = type.rowNode(id);
        return job.reach(node).get(node) instanceof Stored row
                        && row.type().ancestry().contains(type)
                ? row
                : null;
    }

    public void write(PersistentClass type, String id, @Nullable Stored row) {
        job.set(type.rowNode(id), row);
    }

    public void mark(PersistentClass type, String id, String operation) {
        Map<String, String> parameters = type.parameters();
        if ("AUTO".equalsIgnoreCase(parameters.get("DSTIME"))) {
            long interval = Long.parseLong(parameters.getOrDefault("DSINTERVAL", "0"));
            Object counter = job.server().globals().get(List.of(Simulator.MARKERS));
            Object bucket = interval > 0 ? job.server().clock() / interval * interval : counter == null ? 0 : counter;
            job.set(List.of(Simulator.MARKERS, type.name(), bucket.toString(), id), operation);
        }
    }

    /** All three steps, in the job's transaction. */
    void file(PersistentClass type, String id, @Nullable Stored row, String operation) {
        if (!lock(type, id, job.lockTimeoutSeconds)) {
            throw new SqlError(SqlError.WRITE_LOCKED, "Locking conflict in filing");
        }
        if (operation.equals(INSERT) && read(type.root(), id) != null) {
            throw new SqlError(SqlError.DUPLICATE, "UNIQUE or PRIMARY KEY constraint failed");
        }
        write(type, id, row);
        mark(type, id, operation);
    }
}
