package dev.spoor.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.spoor.change.Cascade;
import dev.spoor.change.Change;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the changes of one table into records of one format. This class has what all formats decide alike. */
public abstract class TableWriter {
    /**
     * Where a change stands in the source.
     *
     * @param number counts the transaction's changes, from 1; 0 where that is not known
     */
    public record Origin(Transaction transaction, long number) {
        boolean isCopy() {
            return transaction.kind() == Transaction.Kind.COPY;
        }

        @Nullable
        String idOf(Change change) {
            return number == 0 ? null : transaction.idOfChange(change, number);
        }
    }

    final Encoding encoding;
    final Table table;
    final int[] key;

    /** The columns that the log has, which are all but the generated ones. */
    final int[] logged;

    private final SerializableString[] names;

    TableWriter(Encoding encoding, Table table) {
        this.encoding = encoding;
        this.table = table;
        this.key = table.key().stream().mapToInt(Integer::intValue).toArray();
        this.logged = IntStream.range(0, table.columns().size())
                .filter(column -> !table.columns().get(column).isGenerated())
                .toArray();
        this.names = table.columns().stream()
                .map(column -> new SerializedString(column.name()))
                .toArray(SerializableString[]::new);
    }

    /** Writes one change. At the begin of a copy, {@code again} says whether readers may hold rows from before. */
    public final void write(Origin origin, Change change, boolean again, Records out) {
        if (change instanceof RowChange row) {
            writeRow(origin, completed(row), out);
        } else if (change instanceof Cascade cascade) {
            throw cascade.refusedBy("a stream of records");
        } else if (change instanceof SchemaChange schema) {
            if (!schema.fate().isGuessed()) {
                alter(origin, schema, out);
            }
        } else if (change instanceof Change.RefreshBegin begin) {
            beginCopy(origin, begin, again, out);
        } else if (change instanceof Change.RefreshEnd end) {
            endCopy(origin, end, out);
        } else if (encoding.sendsTruncates() && change instanceof Change.MarkAll marks) {
            markAll(origin, marks, out);
        } else if (encoding.sendsTruncates() && change instanceof Change.Truncate) {
            truncate(origin, change, out);
        }
    }

    /** Writes a barrier that changes nothing, if the format has one. */
    public void sync(Origin origin, Records out) {}

    abstract void writeRow(Origin origin, RowChange change, Records out);

    abstract void truncate(Origin origin, Change change, Records out);

    abstract void writeKey(JsonGenerator json, Row row) throws IOException;

    /** Without a truncate, readers would keep the rows that the new copy no longer has. */
    void beginCopy(Origin origin, Change.RefreshBegin begin, boolean again, Records out) {
        if (again
                && encoding.sendsTruncates()
                && !begin.keepsRows()
                && !table.handling().keepsRows()) {
            truncate(origin, begin, out);
        }
    }

    void alter(Origin origin, SchemaChange change, Records out) {}

    void endCopy(Origin origin, Change.RefreshEnd end, Records out) {}

    void markAll(Origin origin, Change.MarkAll marks, Records out) {
        throw SpoorException.stopped(table + " was truncated, which a filter turns into a mark on each row. Only"
                + " format=spoor can say that. Use that format, or leave truncates out with truncates=skip.");
    }

    /** A compacted topic needs a key, and would drop a barrier whose key comes again. */
    static byte[] keyOf(Records.Everywhere barrier) {
        return JsonBytes.of(json -> {
            json.writeStartObject();
            json.writeStringField("barrier", Long.toString(barrier.id()));
            json.writeEndObject();
        });
    }

    final byte @Nullable [] keyOf(Row row) {
        return key.length == 0 ? null : JsonBytes.of(json -> writeKey(json, row));
    }

    final boolean changesKey(RowChange change) {
        Row before = change.before();
        Row after = change.after();
        return before != null && after != null && before.hasAll(key) && !before.matches(after, key);
    }

    /** For the formats with no rule of their own: a change under its key, and a change of key under both. */
    final void writeByKey(RowChange change, boolean wholeIfInOrder, RowValue value, Records out) {
        byte[] newKey = keyOf(change.row());
        if (changesKey(change)) {
            byte[] oldKey = keyOf(change.locator());
            boolean complete = change.row().hasAll(logged);
            if (!out.keepsOrder(oldKey, newKey) || (complete && !wholeIfInOrder)) {
                if (!complete) {
                    throw lostWithKey(change, "");
                }
                writeByKey(RowChange.delete(table, change.locator()).expecting(change.expect()), false, value, out);
                writeByKey(RowChange.insert(table, change.row()).expecting(change.expect()), false, value, out);
                return;
            }
        }
        out.add(new Records.Entry(newKey, value.of(change)));
        if (change.after() == null && newKey != null && encoding.tombstones()) {
            out.add(new Records.Entry(newKey, null));
        }
    }

    final SpoorException lostWithKey(RowChange change, String otherFix) {
        return SpoorException.stopped("The row " + table.describeKey(change.locator()) + " of " + table
                + " gets a new key, and the log leaves out one of its large values, so the record under the new key"
                + " would lack it. Give the table REPLICA IDENTITY FULL, and run '" + table.refreshCommand() + "'"
                + otherFix + ".");
    }

    final void writeName(JsonGenerator json, int column) throws IOException {
        json.writeFieldName(names[column]);
    }

    /** The old row may have the large values that the log leaves out of the new one. */
    private static RowChange completed(RowChange change) {
        Row before = change.before();
        Row after = change.after();
        return before == null || after == null
                ? change
                : new RowChange(change.table(), change.operation(), before, after.filledFrom(before), change.expect());
    }

    interface RowValue {
        byte[] of(RowChange change);
    }
}
