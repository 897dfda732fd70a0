package dev.spoor.sink.jdbc.standard;

import dev.spoor.sink.jdbc.Lending;
import dev.spoor.sink.jdbc.Writes.RowWrite;
import dev.spoor.sink.jdbc.plain.PlainWrites;
import dev.spoor.sink.jdbc.plain.SqlText;
import dev.spoor.sink.jdbc.plain.Statements;
import java.sql.SQLException;
import java.util.List;

/** Writes single rows, in batches of prepared statements. */
final class StandardWrites extends PlainWrites {
    StandardWrites(SqlText text, Lending lending) {
        super(text, lending);
    }

    @Override
    public int[] inOrder(List<RowWrite> writes) throws SQLException {
        int[] counts = new int[writes.size()];
        for (int next = 0; next < counts.length; ) {
            int first = next;
            while (next < counts.length && !mustLookFirst(writes.get(next))) {
                next++;
            }
            int[] run = text.runEach(next - first, number -> compose(writes.get(first + number)));
            System.arraycopy(run, 0, counts, first, run.length);
            if (next < counts.length) {
                counts[next] = lookAndWrite(writes.get(next));
                next++;
            }
        }
        return counts;
    }

    /** Standard SQL has no way to insert unless a key exists, or to touch one of two rows that are the same. */
    private static boolean mustLookFirst(RowWrite write) {
        return switch (write.kind()) {
            case INSERT_NEW -> false;
            case INSERT -> !write.mapping().isKeyless();
            case UPDATE, DELETE -> write.mapping().isKeyless();
        };
    }

    private int lookAndWrite(RowWrite write) throws SQLException {
        Statements table = statements(write.mapping());
        if (write.mapping().isKeyless()) {
            return new Keyless(text, table, write).write();
        }
        table.select(table.key());
        table.finds(write.row());
        if (text.findsAny()) {
            return 0;
        }
        table.insert(write.row());
        return (int) text.run();
    }

    private void compose(RowWrite write) throws SQLException {
        statements(write.mapping()).compose(write);
    }
}
