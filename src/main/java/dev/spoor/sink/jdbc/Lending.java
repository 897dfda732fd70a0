package dev.spoor.sink.jdbc;

import dev.spoor.sink.Procedure;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.Turn;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dialect's way to let exits use the session, in which Spoor's own writes fire no triggers and check no foreign keys. */
public interface Lending {
    /** What a procedure answered. The changed values are by their places among the arguments. */
    record Answer(String result, String message, Map<Integer, @Nullable String> changed) {
        public boolean succeeded() {
            return result.matches("0(\\.0*)?");
        }
    }

    /** From now until {@link #rolledBack}, an exit must not end a transaction. So far they have only started. */
    default void guard() throws SQLException {}

    /** Whether an exit's statement would commit, and the server would let it. */
    default boolean wouldCommit(String statement) throws SQLException {
        return false;
    }

    /** Turns triggers and foreign keys on, and sees to it that the transaction commits only after {@link #release}. */
    void lend() throws SQLException;

    /** Whether it was lent in this transaction. */
    boolean wasLent();

    /** Undoes as much of a loan as Spoor's writes to this table need. */
    void reclaim(TargetTable table, boolean forSets) throws SQLException;

    /** Comes before each commit, and fails if an exit has ended the transaction. */
    void release() throws SQLException;

    /** Comes after each rollback of the whole transaction. */
    void rolledBack() throws SQLException;

    SharedDatabase.State state() throws SQLException;

    /** See {@link SharedDatabase#procedure}. */
    Procedure procedure(String name) throws SQLException;

    Answer call(Turn.Call call) throws SQLException;
}
