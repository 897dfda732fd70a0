package dev.spoor.source.dstime.iris;

import dev.spoor.source.dstime.Marker;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A few rows that show a TRUNCATE, which leaves no markers and spares the canary. A witness is known to be there, so
 * its table was emptied if it is gone without a marker that says so, or is inserted again.
 */
final class Witnesses {
    private static final int WANTED = 8;

    private final Notes notes;
    private final RowReader reader;
    private final Set<String> ids;
    private final Set<String> gone = new HashSet<>();
    private final Set<String> there = new LinkedHashSet<>();

    Witnesses(Notes notes, RowReader reader) throws SQLException {
        this.notes = notes;
        this.reader = reader;
        ids = new LinkedHashSet<>(notes.list(Notes.WITNESS, "", WANTED).keySet());
    }

    /** Sees which are gone, and which rows could stand in. All markers must be claimed between this and the verdict. */
    void look() throws SQLException {
        gone.clear();
        there.clear();
        Set<String> doubtful = new LinkedHashSet<>(ids.size() < WANTED ? reader.someIds(WANTED) : List.of());
        doubtful.addAll(ids);
        doubtful.removeAll(reader.present(ids));
        RowLocks locks = new RowLocks(notes.functions(), notes.className(), doubtful, true);
        there.addAll(reader.present(locks.held()));
        locks.release();
        locks.held().stream()
                .filter(id -> ids.contains(id) && !there.contains(id))
                .forEach(gone::add);
    }

    void giveVerdict() throws SQLException {
        for (String id : gone) {
            String pending = notes.get(Notes.PENDING, id);
            if (pending.isEmpty() || Notes.codeOf(pending) != Marker.DELETE) {
                notes.setState(Notes.LOST, "emptied");
            }
            sawDeleted(id);
        }
        for (String id : there) {
            sawPresent(id);
        }
    }

    /** The row was read under its lock, and the marker of its insert is claimed. */
    void sawPresent(String id) throws SQLException {
        if (ids.size() < WANTED && ids.add(id)) {
            notes.put(Notes.WITNESS, id, "0 0");
        }
    }

    void sawDeleted(String id) throws SQLException {
        if (ids.remove(id)) {
            notes.put(Notes.WITNESS, id, "");
        }
    }
}
