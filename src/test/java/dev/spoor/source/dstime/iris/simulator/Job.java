package dev.spoor.source.dstime.iris.simulator;

import dev.spoor.source.dstime.iris.simulator.Locks.Lock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server process. It writes in place, so everyone sees what it has not committed. */
public final class Job {
    private final Simulator server;
    private final String user;
    private final Globals privates = new Globals();
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final List<Lock> lateUnlocks = new ArrayList<>();
    private boolean inTransaction;
    private boolean alive = true;

    int lockTimeoutSeconds = 10;
    boolean readsCommitted;
    boolean primaryKeyIsIdKey;

    Job(Simulator server, String user) {
        this.server = server;
        this.user = user;
    }

    Simulator server() {
        return server;
    }

    String user() {
        return user;
    }

    /** Where a global, a process-private global or a percent variable lives. Others may run before it is used. */
    Globals reach(List<String> reference) {
        if (isPrivate(reference)) {
            return privates;
        }
        server.interleave(this, reference);
        return server.globals();
    }

    void set(List<String> reference, @Nullable Object value) {
        Globals globals = reach(reference);
        Object old = globals.get(reference);
        if (inTransaction && !isPrivate(reference)) {
            undo.push(() -> globals.set(reference, old));
        }
        globals.set(reference, value);
    }

    boolean lock(List<String> reference, boolean shared, int timeoutSeconds) {
        server.interleave(this, reference);
        return server.await(() -> server.locks().take(new Lock(this, reference, shared)), timeoutSeconds);
    }

    void unlock(List<String> reference, boolean shared, boolean immediately) {
        server.interleave(this, reference);
        Lock lock = new Lock(this, reference, shared);
        if (inTransaction && !immediately) {
            lateUnlocks.add(lock);
        } else {
            server.locks().release(lock);
        }
    }

    boolean inTransaction() {
        return inTransaction;
    }

    public void begin() {
        inTransaction = true;
    }

    public void commit() {
        undo.clear();
        inTransaction = false;
        lateUnlocks.forEach(server.locks()::release);
        lateUnlocks.clear();
    }

    /** Takes back the latest write. Once there is none, it ends the transaction and returns false. */
    public boolean rollBackOneWrite() {
        if (undo.isEmpty()) {
            commit();
            return false;
        }
        undo.pop().run();
        return true;
    }

    void rollBack() {
        while (rollBackOneWrite()) {
            // On to the one before.
        }
    }

    /** As when its connection is lost. */
    public void end() {
        rollBack();
        server.locks().releaseAll(this);
        alive = false;
    }

    void requireAlive() {
        if (!alive) {
            throw new SqlError(SqlError.LINK_LOST, "Communication link failure");
        }
    }

    private static boolean isPrivate(List<String> reference) {
        return reference.get(0).startsWith("^||") || reference.get(0).startsWith("%");
    }
}
