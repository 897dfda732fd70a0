package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Row;
import dev.spoor.jdbc.Sql;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.jdbc.Mapping;
import java.sql.Array;
import java.sql.SQLException;
import java.util.List;

/** What is done in one way with PostgreSQL's own driver, and in another with any driver. */
interface Client {
    Sql sql();

    boolean hasCopy();

    /** Inserts whole rows, of which there is at least one. */
    long insert(Mapping mapping, List<Row> rows) throws SQLException;

    /**
     * One column of the rows as a text[]. An absent value goes as NULL.
     *
     * @param size the values' bytes, and four more for each
     */
    Array texts(List<Row> rows, int column, int size) throws SQLException;

    SharedDatabase.State state() throws SQLException;
}
