package dev.spoor.source.dstime.iris.simulator;

import java.util.ArrayList;
import java.util.List;

/** The lock table. A lock on a node also conflicts with locks above and below it. Locks are counted. */
final class Locks {
    private final List<Lock> held = new ArrayList<>();

    record Lock(Job owner, List<String> reference, boolean shared) {
        private boolean conflictsWith(Lock other) {
            int depth = Math.min(reference.size(), other.reference.size());
            return !owner.equals(other.owner)
                    && !(shared && other.shared)
                    && reference.subList(0, depth).equals(other.reference.subList(0, depth));
        }
    }

    boolean take(Lock lock) {
        return held.stream().noneMatch(lock::conflictsWith) && held.add(lock);
    }

    void release(Lock lock) {
        held.remove(lock);
    }

    void releaseAll(Job owner) {
        held.removeIf(lock -> lock.owner().equals(owner));
    }

    List<Lock> all() {
        return List.copyOf(held);
    }
}
