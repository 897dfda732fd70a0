package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Row;
import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.sink.SharedDatabase;
import dev.spoor.sink.jdbc.Mapping;
import java.sql.Array;
import java.sql.SQLException;
import java.util.List;

/** A driver of which only JDBC is known. */
record PlainJdbc(Sql sql) implements Client {
    @Override
    public boolean hasCopy() {
        return false;
    }

    @Override
    public long insert(Mapping mapping, List<Row> rows) throws SQLException {
        int[] columns = mapping.written();
        String statement =
                new Statements(mapping).insert(columns, TextArrays::text) + " FROM " + TextArrays.set(columns);
        return TextArrays.run(this, statement, columns, rows);
    }

    @Override
    public Array texts(List<Row> rows, int column, int size) throws SQLException {
        return sql.connection()
                .createArrayOf(
                        "text", rows.stream().map(row -> row.text(column)).toArray(String[]::new));
    }

    /** That an exit has ended the transaction shows only at Spoor's commit. */
    @Override
    public SharedDatabase.State state() throws SQLException {
        try {
            sql.execute("SELECT");
            return SharedDatabase.State.OPEN;
        } catch (SQLException failure) {
            if (!SqlFailures.isAftermath(failure)) {
                throw failure;
            }
            return SharedDatabase.State.FAILED;
        }
    }
}
