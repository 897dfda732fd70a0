package dev.spoor.sink.jdbc.plain;

import dev.spoor.change.ColumnType;
import dev.spoor.change.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statement that a session is putting together, and the ways to run it. */
public interface SqlText {
    /** Puts together one of many statements. */
    interface Each {
        void compose(int number) throws SQLException;
    }

    /** Takes a row of a result, and says whether it wants more. */
    interface Rows {
        boolean take(ResultSet row) throws SQLException;
    }

    /** A column that is given values of one type. It adds to the statement, and fails at a value that it does not hold. */
    interface Slot {
        Field field();

        /** Adds the value, which is not NULL. */
        void value(Row row, int column) throws SQLException;

        /**
         * Adds the condition that the column has the value, which is not NULL.
         *
         * @param exactly whether texts differ even where the source's collation calls them equal
         */
        void equal(Row row, int column, boolean exactly) throws SQLException;

        /** Whether IN finds just the rows that {@link #equal} does. */
        boolean comparesPlainly();

        /** What to select for {@link #read}. */
        String selected();

        /** The value in the text form of the source's type. */
        @Nullable
        String read(ResultSet row, int place) throws SQLException;
    }

    Slot slot(Field field, ColumnType source);

    /** Starts a statement. */
    SqlText begin(String sql);

    SqlText add(String sql);

    default void addNull(Field field) {
        add("NULL");
    }

    /** Runs it, and gives the number of rows that it found. */
    long run() throws SQLException;

    /** Runs it, and streams at most so many rows, or with 0 all. */
    void query(int limit, Rows rows) throws SQLException;

    default boolean findsAny() throws SQLException {
        List<Boolean> found = new ArrayList<>();
        query(1, row -> found.add(true));
        return !found.isEmpty();
    }

    /** Runs that many statements in order, in few round trips, and gives their counts. */
    int[] runEach(int statements, Each each) throws SQLException;
}
