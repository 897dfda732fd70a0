package dev.spoor.source.dstime.iris;

import dev.spoor.change.Finding;
import dev.spoor.change.LogicalType;
import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.Marker;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Tries out what Spoor assumes of the server, as far as that needs no change to a user's row or marker. */
final class Probes {
    /** No row has it, and it has parts enough for any compound id. */
    private static final String NO_ROW = String.join("||", Collections.nCopies(16, "\u0002"));

    private static final String AWKWARD_ID = "007||é||7";
    private static final int SAMPLE = 10;

    /** Half of the server's default. */
    private static final Duration LONGEST_REFUSAL = Duration.ofSeconds(5);

    private final DstimeOptions options;
    private final Session session;
    private final Functions functions;
    private final List<Finding> findings = new ArrayList<>();

    private interface Assumption {
        boolean holds() throws SQLException;
    }

    Probes(DstimeOptions options, Session session) {
        this.options = options;
        this.session = session;
        functions = new Functions(session);
    }

    List<Finding> ofConsuming(List<IrisTable> tables) throws SQLException {
        probe("this user can write the global ^spoorCdc, and an id comes back from it as it was", this::keepsNotes);
        for (IrisTable table : tables) {
            probeRows(table);
            probe("a lock on a row of " + table + " keeps another session out, at once", () -> locksExclude(table));
            probe("a function can list the ids of " + table + " over several calls", () -> {
                Notes notes = new Notes(functions, table.className());
                return !new RollCall(options, notes, table).call(0).isEmpty();
            });
        }
        return findings;
    }

    List<Finding> ofKeeping(List<IrisTable> tables, long now) throws SQLException {
        for (IrisTable table : tables) {
            probeRows(table);
            probe(
                    "the markers of " + table + " have the codes 0 to 2, and no time that is ahead of $ZTIMESTAMP",
                    () -> markersMakeSense(table, now));
            probe("the markers of " + table + " spell its ids as it does", () -> markersFindRows(table));
        }
        return findings;
    }

    private void probeRows(IrisTable table) throws SQLException {
        probe("the rows of " + table + " can be read by their ids", () -> {
            RowReader reader = new RowReader(session, table, options.place());
            List<String> ids = reader.someIds(SAMPLE);
            Set<String> found = reader.rows(ids).keySet();
            // A row may have been deleted meanwhile.
            return reader.someIds(SAMPLE).stream().filter(ids::contains).allMatch(found::contains);
        });
    }

    private boolean keepsNotes() throws SQLException {
        Notes notes = new Notes(functions, "check " + options.subscription());
        notes.put(Notes.PENDING, AWKWARD_ID, "1 0");
        Set<String> names = notes.list(Notes.PENDING, "", SAMPLE).keySet();
        notes.clear(Notes.PENDING);
        return names.equals(Set.of(AWKWARD_ID));
    }

    /** If someone has locked the whole table, both sessions are kept out, which shows as much. */
    private boolean locksExclude(IrisTable table) throws SQLException {
        try (Session other = Session.open(options.database(), false)) {
            RowLocks writer = new RowLocks(new Functions(other), table.className(), List.of(NO_ROW), false);
            long began = System.nanoTime();
            RowLocks reader = new RowLocks(functions, table.className(), List.of(NO_ROW), true);
            boolean atOnce = System.nanoTime() - began < LONGEST_REFUSAL.toNanos();
            reader.release();
            writer.release();
            return atOnce && (writer.held().isEmpty() || reader.held().isEmpty());
        }
    }

    private boolean markersMakeSense(IrisTable table, long now) throws SQLException {
        String some = "SELECT TOP " + SAMPLE + " " + KeepingStore.OF_CLASS + " AND DSTIME >= ?";
        // A minute allows for the time that the check takes.
        if (!session.texts(some, table.className(), now + 60).isEmpty()) {
            return false;
        }
        return session.list(some, row -> KeepingStore.marker(row, table, now), table.className(), 1).stream()
                .allMatch(marker -> marker.code() >= Marker.UPDATE && marker.code() <= Marker.DELETE);
    }

    /** The reader itself refuses a row that answers to another spelling. */
    private boolean markersFindRows(IrisTable table) throws SQLException {
        String some = "SELECT TOP " + SAMPLE + " " + KeepingStore.OF_CLASS + " AND DSTIME >= 1";
        List<String> ids = session.texts(some, table.className());
        new RowReader(session, table, options.place()).present(ids);
        return table.table().columns().get(0).type().logical() != LogicalType.BIGINT
                || ids.stream().allMatch(id -> id.matches("-?\\d+"));
    }

    private void probe(String claim, Assumption assumption) throws SQLException {
        String outcome;
        try {
            if (assumption.holds()) {
                return;
            }
            outcome = "that is not so here.";
        } catch (SpoorException failure) {
            findings.add(Finding.of(options.place(), failure));
            return;
        } catch (SQLException failure) {
            if (SqlFailures.passes(failure)) {
                throw failure;
            }
            outcome = "the server said: " + SqlFailures.messageOf(failure);
        }
        findings.add(new Finding(
                options.place(),
                "Spoor assumes that " + claim + ", but " + outcome,
                "Do not rely on Spoor here until that is mended; docs/iris.md has the rights and the assumptions."));
    }
}
