package dev.spoor.source.dstime.iris;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Locks on some rows of a table: the ones that its writers take, so a row that is locked here is as committed. */
final class RowLocks {
    private final Functions functions;
    private final String className;
    private final int shared;
    private final List<String> held = new ArrayList<>();
    private final Set<String> busy = new LinkedHashSet<>();

    /** Takes those that it can get without waiting. If the session fails before they are released, it must end. */
    RowLocks(Functions functions, String className, Collection<String> ids, boolean shared) throws SQLException {
        this.functions = functions;
        this.className = className;
        this.shared = shared ? 1 : 0;
        String got = ids.isEmpty() ? "" : functions.call("lockRows", className, ids, this.shared);
        for (String id : ids) {
            (got.startsWith("1", held.size() + busy.size()) ? held : busy).add(id);
        }
    }

    List<String> held() {
        return held;
    }

    Set<String> busy() {
        return busy;
    }

    void release() throws SQLException {
        if (!held.isEmpty()) {
            functions.call("unlockRows", className, held, shared);
        }
    }
}
