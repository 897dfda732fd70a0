package dev.spoor.sink.jdbc.postgres;

import dev.spoor.postgres.Quote;
import dev.spoor.sink.jdbc.Writes.RowWrite;
import dev.spoor.sink.jdbc.postgres.RowStatements.RowStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Runs statements on single rows, in order. JDBC pipelines only a run of one prepared statement, but any mix of plain
 * ones; so the statements are prepared on the server, and what travels is EXECUTE with quoted values.
 */
final class RowPipeline {
    private static final int MOST_STATEMENTS = 2000;
    private static final int MOST_CHARACTERS = 1 << 20;

    private final TargetSession session;
    private final RowStatements statements;
    private final Map<RowStatement, String> prepared = new HashMap<>();

    RowPipeline(TargetSession session, RowStatements statements) {
        this.session = session;
        this.statements = statements;
    }

    int[] run(List<RowWrite> writes) throws SQLException {
        int[] counts = new int[writes.size()];
        for (int done = 0; done < counts.length; ) {
            try (Statement batch = session.sql().connection().createStatement()) {
                batch.setEscapeProcessing(false);
                int next = done;
                for (long size = 0;
                        next < counts.length && next - done < MOST_STATEMENTS && size < MOST_CHARACTERS;
                        next++) {
                    String call = callFor(writes.get(next));
                    batch.addBatch(call);
                    size += call.length();
                }
                System.arraycopy(batch.executeBatch(), 0, counts, done, next - done);
                done = next;
            }
        }
        return counts;
    }

    private String callFor(RowWrite write) throws SQLException {
        RowStatement statement = statements.of(write);
        String name = prepared.get(statement);
        if (name == null) {
            name = session.prepare(statement.sql(value -> "$" + (value + 1)), statement.parameters());
            prepared.put(statement, name);
        }
        StringJoiner values = new StringJoiner(",", "(", ")").setEmptyValue("");
        statement.valuesOf(write).forEach(value -> values.add(Quote.textOrNull(value)));
        return "EXECUTE " + name + values;
    }
}
