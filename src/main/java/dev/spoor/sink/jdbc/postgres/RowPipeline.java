package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.Row;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.Writes.RowWrite;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Runs statements on single rows, in order. JDBC pipelines only a run of one prepared statement, but any mix of plain
 * ones; so the statements are prepared on the server, and what travels is EXECUTE with quoted values.
 */
final class RowPipeline {
    private static final int MOST_STATEMENTS = 2000;
    private static final int MOST_CHARACTERS = 1 << 20;
    private static final int[] NONE = {};

    private final TargetSession session;
    private final Map<Shape, Prepared> prepared = new HashMap<>();

    /** All that a statement's text depends on. */
    private record Shape(Mapping mapping, RowWrite.Kind kind, String absent, boolean moves) {}

    /** It takes the locator's values first, and then the row's. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Prepared(String name, int[] fromLocator, int[] fromRow) {}

    RowPipeline(TargetSession session) {
        this.session = session;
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
        Mapping mapping = write.mapping();
        Row row = write.row();
        boolean moves = write.kind() == RowWrite.Kind.UPDATE
                && (mapping.isKeyless() || !write.locator().matches(row, mapping.key()));
        boolean whole = write.kind() == RowWrite.Kind.DELETE || row.hasAll(mapping.written());
        Shape shape = new Shape(mapping, write.kind(), whole ? "" : Arrays.toString(mapping.present(row)), moves);
        Prepared statement = prepared.get(shape);
        if (statement == null) {
            statement = prepare(shape, mapping.present(row));
            prepared.put(shape, statement);
        }
        StringJoiner values = new StringJoiner(",", "(", ")").setEmptyValue("");
        addValues(values, write.locator(), statement.fromLocator());
        addValues(values, row, statement.fromRow());
        return "EXECUTE " + statement.name() + values;
    }

    private Prepared prepare(Shape shape, int[] present) throws SQLException {
        Mapping mapping = shape.mapping();
        Statements statements = new Statements(mapping);
        int[] fromLocator = shape.kind() == RowWrite.Kind.INSERT ? NONE : mapping.key();
        int[] fromRow = switch (shape.kind()) {
            case INSERT -> present;
            case UPDATE -> shape.moves() ? present : PostgresWrites.withoutKey(mapping, present);
            case DELETE -> NONE;
        };
        IntFunction<String> locator = parameters(fromLocator, 1);
        IntFunction<String> text = parameters(fromRow, 1 + fromLocator.length);
        boolean settable = fromRow.length > 0
                && Arrays.stream(fromRow)
                        .allMatch(column -> mapping.target(column).updatable());
        String sql = switch (shape.kind()) {
            case INSERT -> statements.insertMissing(fromRow, text, "");
            case UPDATE ->
                settable ? statements.update(fromRow, text, locator, "") : statements.reinsert(fromRow, text, locator);
            case DELETE -> statements.delete(locator, "");
        };
        return new Prepared(session.prepare(sql, fromLocator.length + fromRow.length), fromLocator, fromRow);
    }

    private static IntFunction<String> parameters(int[] columns, int firstNumber) {
        return column -> "$"
                + (firstNumber
                        + IntStream.range(0, columns.length)
                                .filter(i -> columns[i] == column)
                                .findFirst()
                                .orElseThrow());
    }

    private static void addValues(StringJoiner values, Row row, int[] columns) {
        for (int column : columns) {
            values.add(Statements.literal(row, column));
        }
    }
}
