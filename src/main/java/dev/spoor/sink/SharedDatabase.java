package dev.spoor.sink;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What exits need of a sink that is a database. All of it works in the sink's open transaction. */
public interface SharedDatabase {
    String CANNOT_END =
            "An exit cannot commit or roll back the shared connection: Spoor does that, with the source's transaction."
                    + " Where DDL commits too, only an exit that is starting may run it.";

    /** How an exit's statements have left the transaction. */
    enum State {
        OPEN,
        /** A statement failed, and the database takes no other. */
        FAILED,
        ENDED
    }

    /** What a table's exits may have done to its rows. */
    enum ExitRole {
        WATCHES,
        /** They may have kept rows that the source deleted. */
        KEEPS_ROWS,
        /** They insert in the sink's place, so it never sees a copy's rows. */
        WRITES_ROWS
    }

    String schemaOf(Table table);

    /** The table as the target has it, or will have it. */
    Placement placementOf(Table table);

    /** Whether the sink has taken the table in, with or without rows. */
    boolean hasWritten(Table table);

    /** Runs the statement, unless the table is there. */
    void createBy(String statement, Table table);

    /** Comes right before a copy's begin. Returns whether the copy takes the place of rows that are there. */
    boolean emptiesForCopy(Table table, ExitRole exits);

    /** A value of the target's row that has this row's key; empty if there is no such row, or the value is NULL. */
    Optional<String> read(Table table, Row key, int column);

    /** The exits have started. Where DDL commits, it is refused from now until a rollback. */
    void guard();

    /** Whether the statement would commit here, though it does not say so, and the server would let it. */
    boolean wouldCommit(String statement);

    /** The connection, made ready for an exit's statement: triggers and foreign keys are on, and it cannot commit. */
    Connection lend();

    State state();

    /** A failure of the connection, as one that says whether it may pass. */
    SpoorException explain(SQLException failure);

    /** Refuses one that is missing, or does not begin with a result and a message. */
    Procedure procedure(String name);

    /** Writes and calls in this order, without waiting for each. A failure blames its turn's transaction. */
    void write(List<Turn> turns);

    /** Calls at once. Returns, by their places among the arguments, the values that the procedure has changed. */
    Map<Integer, @Nullable String> call(Turn.Call call);
}
