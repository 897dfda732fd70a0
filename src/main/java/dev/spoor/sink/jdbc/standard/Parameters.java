package dev.spoor.sink.jdbc.standard;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.ColumnType;
import dev.spoor.sink.jdbc.plain.Binding;
import dev.spoor.sink.jdbc.plain.Field;
import dev.spoor.sink.jdbc.plain.SqlText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Statements whose values are bound. Those with the same text are prepared once, and a run of them is a batch. */
final class Parameters implements SqlText {
    private static final int MOST_PREPARED = 100;
    private static final int MOST_IN_A_BATCH = 1000;

    private record Value(int jdbcType, @Nullable Object object) {}

    private final TargetSession session;
    private final StringBuilder text = new StringBuilder();
    private final List<Value> values = new ArrayList<>();
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Parameters(TargetSession session) {
        this.session = session;
    }

    @Override
    public Slot slot(Field field, ColumnType source) {
        return new StandardSlot(this, session.habits(), field, source);
    }

    @Override
    public Parameters begin(String sql) {
        text.setLength(0);
        values.clear();
        return add(sql);
    }

    @Override
    public Parameters add(String sql) {
        text.append(sql);
        return this;
    }

    Parameters bind(int jdbcType, Object value) {
        values.add(new Value(jdbcType, value));
        return add("?");
    }

    @Override
    public long run() throws SQLException {
        return bound().executeUpdate();
    }

    @Override
    public void query(int limit, Rows rows) throws SQLException {
        PreparedStatement statement = bound();
        statement.setMaxRows(limit);
        statement.setFetchSize(limit == 0 ? MOST_IN_A_BATCH : Math.min(limit, MOST_IN_A_BATCH));
        try (ResultSet found = statement.executeQuery()) {
            for (boolean more = true; more && found.next(); ) {
                more = rows.take(found);
            }
        }
    }

    @Override
    public int[] runEach(int statements, Each each) throws SQLException {
        if (statements == 1) {
            each.compose(0);
            return new int[] {(int) run()};
        }
        IntStream.Builder counts = IntStream.builder();
        try {
            String batched = "";
            int size = 0;
            for (int next = 0; next < statements; next++) {
                each.compose(next);
                if (size == MOST_IN_A_BATCH || !batched.contentEquals(text)) {
                    flush(batched, counts);
                    batched = text.toString();
                    size = 0;
                }
                bound().addBatch();
                size++;
            }
            flush(batched, counts);
        } catch (SQLException | RuntimeException failure) {
            // A statement may still hold a part of its batch.
            close();
            throw failure;
        }
        return counts.build().toArray();
    }

    void close() {
        for (PreparedStatement statement : prepared.values()) {
            try {
                statement.close();
            } catch (SQLException broken) {
                // It goes with its connection.
            }
        }
        prepared.clear();
    }

    /** Where the driver does not count a batch's updates or deletes, the rows end up going one by one. */
    private void flush(String batched, IntStream.Builder counts) throws SQLException {
        if (!batched.isEmpty()) {
            for (int count : requireNonNull(prepared.get(batched)).executeBatch()) {
                if (count < 0 && !batched.startsWith("INSERT")) {
                    throw new SQLException("The driver does not count the rows of a batch");
                }
                counts.add(count < 0 ? 1 : count);
            }
        }
    }

    private PreparedStatement bound() throws SQLException {
        String sql = text.toString();
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            if (prepared.size() == MOST_PREPARED) {
                close();
            }
            statement = session.sql().connection().prepareStatement(sql);
            prepared.put(sql, statement);
        }
        for (int i = 0; i < values.size(); i++) {
            Binding.bind(statement, i + 1, values.get(i).jdbcType, values.get(i).object);
        }
        return statement;
    }

    @Override
    public void addNull(Field field) {
        values.add(new Value(field.jdbcType(), null));
        add("?");
    }
}
