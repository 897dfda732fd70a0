package dev.spoor.source.dstime.iris;

import dev.spoor.source.dstime.DstimeOptions;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * Finds the rows that a copy missed. IRIS hides a row whose delete is not committed, and a rollback takes the marker
 * back too. So the ids are listed once more, a few at a time, at moments when no transaction holds a row of the table.
 */
final class RollCall {
    private static final int IDS_PER_LOCK = 1_000;
    private static final int MOST_CALLS = 1_000;
    private static final int MOST_REFUSALS_IN_A_ROW = 20;

    private static final String MORE = "0";
    private static final String REFUSED = "1";
    private static final String END = "100";

    private final DstimeOptions options;
    private final Notes notes;
    private final IrisTable table;
    private boolean due;
    private boolean opened;

    RollCall(DstimeOptions options, Notes notes, IrisTable table) throws SQLException {
        this.options = options;
        this.notes = notes;
        this.table = table;
        // The ids that an earlier session copied are forgotten, so all rows will be delivered again.
        due = !notes.state(Notes.ROLL_CALL).isEmpty();
    }

    void copyBegins() throws SQLException {
        notes.setState(Notes.ROLL_CALL, "due");
        noteCopied(List.of());
        due = true;
        opened = false;
    }

    /** With no ids, it forgets them all. */
    void noteCopied(List<String> ids) throws SQLException {
        notes.functions().call("noteCopied", table.className(), ids);
    }

    /** Goes on for a while, and tells whether it is over. */
    boolean proceed() throws SQLException {
        for (int calls = 0, refusals = 0; due && calls < MOST_CALLS && refusals < MOST_REFUSALS_IN_A_ROW; calls++) {
            String outcome = call(IDS_PER_LOCK);
            refusals = outcome.equals(REFUSED) ? refusals + 1 : 0;
            if (outcome.equals(END)) {
                notes.setState(Notes.ROLL_CALL, "");
                noteCopied(List.of());
                due = false;
            }
        }
        return !due;
    }

    /** Lists that many more ids, if no transaction is in the way. */
    String call(int ids) throws SQLException {
        if (!opened) {
            // Parallel workers would read ahead, outside the lock. Caché has them only when asked.
            String hint = options.database().protocol().equals(IrisDialect.IRIS) ? "%NOPARALLEL " : "";
            checked(notes.functions().call("openRoll", table.className(), "SELECT %ID FROM " + hint + table.quoted()));
            opened = true;
        }
        return checked(notes.functions().call("callRoll", table.className(), ids));
    }

    private String checked(String outcome) throws SQLException {
        if (!Set.of(MORE, REFUSED, END).contains(outcome)) {
            String state = outcome.equals("-" + Session.ROW_IS_LOCKED) ? "40001" : "HY000";
            throw new SQLException("Listing the ids of " + table + " gave SQLCODE " + outcome, state);
        }
        return outcome;
    }
}
