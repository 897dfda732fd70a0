package dev.spoor.format;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.change.Change;
import dev.spoor.change.Column;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.SchemaChange.Fate;
import dev.spoor.change.Table;
import dev.spoor.mysql.Quote;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Canal's flat message, with one row in each. Values are strings, as MySQL would print them. */
final class CanalWriter extends TableWriter {
    private final CanalColumn[] printing;
    private final SerializableString keyNames;
    private final SerializableString declarations;
    private final SerializableString codes;

    CanalWriter(Encoding encoding, Table table) {
        super(encoding, table);
        printing = table.columns().stream()
                .map(column -> CanalColumn.of(column.type()))
                .toArray(CanalColumn[]::new);
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        ArrayNode names = nodes.arrayNode();
        table.key().forEach(column -> names.add(table.columns().get(column).name()));
        ObjectNode declared = nodes.objectNode();
        ObjectNode coded = nodes.objectNode();
        for (int position : logged) {
            Column column = table.columns().get(position);
            declared.put(column.name(), printing[position].declaration());
            coded.put(column.name(), printing[position].code());
        }
        keyNames = JsonBytes.constant(names.isEmpty() ? nodes.nullNode() : names);
        declarations = JsonBytes.constant(encoding.schemas() ? declared : nodes.nullNode());
        codes = JsonBytes.constant(encoding.schemas() ? coded : nodes.nullNode());
    }

    @Override
    void writeRow(Origin origin, RowChange change, Records out) {
        writeByKey(change, true, part -> value(origin, part, part.operation().name(), ""), out);
    }

    @Override
    void truncate(Origin origin, Change change, Records out) {
        String sql = "TRUNCATE TABLE " + Quote.name(table.schema(), table.name());
        out.addEverywhere(barrier -> new Records.Entry(null, value(origin, null, "TRUNCATE", sql)));
    }

    @Override
    void alter(Origin origin, SchemaChange change, Records out) {
        String sql = table.handling().rewrite(change.statement());
        if (change.fate() != Fate.DROPPED && change.fate() != Fate.ASIDE && !sql.isEmpty()) {
            out.addEverywhere(barrier -> new Records.Entry(keyOf(barrier), value(origin, null, "ALTER", sql)));
        }
    }

    @Override
    void writeKey(JsonGenerator json, Row row) throws IOException {
        writeValues(json, row, key);
    }

    /** With no change, it is a statement. The fields have Canal's order, which is the alphabet's. */
    private byte[] value(Origin origin, @Nullable RowChange change, String type, String sql) {
        return JsonBytes.of(json -> {
            json.writeStartObject();
            json.writeFieldName("data");
            writeList(json, change == null ? null : change.row(), logged);
            json.writeStringField("database", table.schema());
            json.writeNumberField("es", origin.transaction().commitTime().toEpochMilli());
            json.writeStringField("gtid", "");
            json.writeNumberField("id", origin.number());
            json.writeBooleanField("isDdl", change == null);
            json.writeFieldName("mysqlType");
            json.writeRawValue(declarations);
            json.writeFieldName("old");
            if (change != null && change.operation() == RowChange.Operation.UPDATE) {
                writeList(json, change.locator(), changed(change));
            } else {
                json.writeNull();
            }
            json.writeFieldName("pkNames");
            json.writeRawValue(keyNames);
            json.writeStringField("sql", sql);
            json.writeFieldName("sqlType");
            json.writeRawValue(codes);
            json.writeStringField("table", table.name());
            json.writeNumberField("ts", System.currentTimeMillis());
            json.writeStringField("type", type);
            json.writeEndObject();
        });
    }

    private int[] changed(RowChange update) {
        return Arrays.stream(logged)
                .filter(column -> !update.locator().matches(update.row(), new int[] {column}))
                .toArray();
    }

    private void writeList(JsonGenerator json, @Nullable Row row, int[] columns) throws IOException {
        if (row == null) {
            json.writeNull();
        } else {
            json.writeStartArray();
            writeValues(json, row, columns);
            json.writeEndArray();
        }
    }

    private void writeValues(JsonGenerator json, Row row, int[] columns) throws IOException {
        json.writeStartObject();
        for (int column : columns) {
            if (!row.isAbsent(column)) {
                writeName(json, column);
                writeValue(json, row, column);
            }
        }
        json.writeEndObject();
    }

    private void writeValue(JsonGenerator json, Row row, int column) throws IOException {
        UnaryOperator<String> printer = printing[column].printer();
        if (row.isNull(column)) {
            json.writeNull();
        } else if (printer != null) {
            json.writeString(printer.apply(requireNonNull(row.text(column))));
        } else {
            json.writeUTF8String(row.bytes(), row.offset(column), row.length(column));
        }
    }
}
