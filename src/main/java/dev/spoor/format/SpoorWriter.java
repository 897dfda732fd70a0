package dev.spoor.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.change.Change;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.sink.jdbc.Origin;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spoor's own format, which carries all of a change, and each value as its text. */
final class SpoorWriter extends TableWriter {
    private final SerializableString description;
    private final LogicalType[] types;
    private final KeySpelling spelling;

    /** The last transaction, and its position and time as text, which take longer to print than a row. */
    private @Nullable Transaction printed;

    private String position = "";
    private String time = "";

    SpoorWriter(Encoding encoding, Table table) {
        super(encoding, table);
        spelling = new KeySpelling(table);
        ObjectNode whole = SpoorTable.write(table);
        description = JsonBytes.constant(encoding.schemas() ? whole : whole.retain("schema", "name"));
        types = table.columns().stream().map(column -> column.type().logical()).toArray(LogicalType[]::new);
    }

    @Override
    void writeRow(Origin origin, RowChange change, Records out) {
        writeByKey(change, false, part -> value(origin, part, operationOf(part), json -> writeImages(json, part)), out);
    }

    @Override
    void truncate(Origin origin, Change change, Records out) {
        barrier(origin, change, "truncate", json -> {}, out);
    }

    @Override
    void markAll(Origin origin, Change.MarkAll marks, Records out) {
        barrier(origin, marks, "markAll", json -> writeImage(json, "after", marks.marks()), out);
    }

    @Override
    void beginCopy(Origin origin, Change.RefreshBegin begin, boolean again, Records out) {
        JsonBytes.Content keepsRows = json -> json.writeBooleanField("keepsRows", true);
        barrier(origin, begin, "refreshBegin", begin.keepsRows() ? keepsRows : json -> {}, out);
    }

    @Override
    void endCopy(Origin origin, Change.RefreshEnd end, Records out) {
        barrier(origin, end, "refreshEnd", json -> {}, out);
    }

    @Override
    void alter(Origin origin, SchemaChange change, Records out) {
        SerializableString told = JsonBytes.constant(SpoorChange.write(change));
        barrier(
                origin,
                change,
                "alter",
                json -> {
                    json.writeFieldName("change");
                    json.writeRawValue(told);
                },
                out);
    }

    @Override
    public void sync(Origin origin, Records out) {
        barrier(origin, null, "sync", json -> {}, out);
    }

    @Override
    void writeKey(JsonGenerator json, Row row) throws IOException {
        writeValues(json, spelling.applyTo(row), key);
    }

    private void barrier(
            Origin origin, @Nullable Change change, String operation, JsonBytes.Content more, Records out) {
        out.addEverywhere(barrier -> new Records.Entry(keyOf(barrier), value(origin, change, operation, json -> {
            more.write(json);
            json.writeObjectFieldStart("barrier");
            json.writeStringField("id", Long.toString(barrier.id()));
            json.writeNumberField("partitions", barrier.partitions());
            json.writeEndObject();
        })));
    }

    @SuppressWarnings("ReferenceEquality") // To compare their changes would take long.
    private byte[] value(Origin origin, @Nullable Change change, String operation, JsonBytes.Content content) {
        Transaction transaction = origin.transaction();
        if (printed == null
                || transaction.position() != printed.position()
                || transaction.commitTime() != printed.commitTime()) {
            printed = transaction.withChanges(List.of());
            position = transaction.position().toString();
            time = transaction.commitTime().toString();
        }
        return JsonBytes.of(json -> {
            json.writeStartObject();
            json.writeNumberField("spoor", SpoorTable.VERSION);
            json.writeFieldName("table");
            json.writeRawValue(description);
            json.writeStringField("op", operation);
            content.write(json);
            if (origin.isCopy()) {
                json.writeBooleanField("copy", true);
            }
            json.writeStringField("id", change == null ? null : origin.idOf(change));
            json.writeStringField("transaction", transaction.id());
            json.writeStringField("position", position);
            json.writeStringField("time", time);
            json.writeEndObject();
        });
    }

    private static String operationOf(RowChange change) {
        return switch (change.operation()) {
            case INSERT -> "insert";
            case UPDATE -> "update";
            case DELETE -> "delete";
        };
    }

    private void writeImages(JsonGenerator json, RowChange change) throws IOException {
        writeImage(json, "before", change.before());
        writeImage(json, "after", change.after());
        if (change.lenient()) {
            json.writeStringField("expect", change.expect() == RowChange.Expect.EITHER ? "either" : "ifPresent");
        }
    }

    private void writeImage(JsonGenerator json, String name, @Nullable Row row) throws IOException {
        if (row != null) {
            json.writeFieldName(name);
            writeValues(json, row, logged);
        }
    }

    private void writeValues(JsonGenerator json, Row row, int[] columns) throws IOException {
        json.writeStartObject();
        for (int column : columns) {
            if (row.isAbsent(column)) {
                continue;
            }
            writeName(json, column);
            LogicalType type = types[column];
            if (row.isNull(column)) {
                json.writeNull();
            } else if (type == LogicalType.BOOLEAN) {
                json.writeBoolean(row.bytes()[row.offset(column)] == 't');
            } else if (type == LogicalType.SMALLINT || type == LogicalType.INTEGER) {
                // A bigint stays text, since many readers of JSON would round it.
                JsonBytes.writeDigits(json, row.bytes(), row.offset(column), row.length(column));
            } else {
                json.writeUTF8String(row.bytes(), row.offset(column), row.length(column));
            }
        }
        json.writeEndObject();
    }
}
