package dev.spoor.format;

import static dev.spoor.format.DebeziumField.schemaOf;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.change.Position;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.mysql.NativeType;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** All of a value in Debezium's format but the two images: where the change is from, what it is, and when. */
final class DebeziumEnvelope {
    private static final int DIGITS_OF_A_LONG = 18;
    private static final SerializableString NO_ORIGIN =
            new SerializedString(",\"xmin\":null,\"origin\":null,\"origin_lsn\":null},\"transaction\":null");
    private static final SerializableString NO_QUERY =
            new SerializedString(",\"server_id\":0,\"thread\":null,\"query\":null},\"transaction\":null");
    private static final Pattern GTID = Pattern.compile("\\d+-\\d+-\\d+|[-\\p{XDigit}]{36}(:\\w+)+");
    private static final Position.InFile NOWHERE = new Position.InFile("", 0);

    /** Whether it is written as by Debezium's connector for MySQL, and not as by that for PostgreSQL. */
    private final boolean mySql;

    /** The start of the source block, up to the members that differ from one transaction to the next. */
    private final SerializableString source;

    DebeziumEnvelope(String prefix, String database, Table table) {
        mySql = table.columns().stream().anyMatch(column -> NativeType.of(column.type()) != null);
        ObjectNode block = JsonNodeFactory.instance
                .objectNode()
                .put("version", "spoor")
                .put("connector", connector())
                .put("name", prefix)
                .put("db", mySql ? table.schema() : database);
        String members = (mySql ? block : block.put("schema", table.schema()))
                .put("table", table.name())
                .toString();
        source = new SerializedString(",\"source\":" + members.substring(0, members.length() - 1));
    }

    /** The schema of a whole value, from that of a row. */
    ObjectNode schemaAround(ObjectNode row, String topic) {
        ObjectNode envelope =
                schemaOf("struct", false).put("name", topic + ".Envelope").put("version", 2);
        ArrayNode fields = envelope.withArrayProperty("fields");
        fields.add(row.deepCopy().put("field", "before"));
        fields.add(row.deepCopy().put("field", "after"));
        fields.add(sourceSchema().put("field", "source"));
        ObjectNode block = schemaOf("struct", true).put("name", "event.block").put("version", 1);
        add(block, "string", false, "id");
        add(block, "int64", false, "total_order", "data_collection_order");
        fields.add(block.put("field", "transaction"));
        add(envelope, "string", false, "op");
        add(envelope, "int64", true, "ts_ms", "ts_us", "ts_ns");
        return envelope;
    }

    /** Writes the members after the images. The source block is opened and closed as raw text, for speed. */
    void write(JsonGenerator json, TableWriter.Origin origin, String operation) throws IOException {
        Transaction transaction = origin.transaction();
        json.writeRaw(source);
        json.writeStringField("snapshot", origin.isCopy() ? "true" : "false");
        writeTimes(json, transaction.commitTime());
        if (mySql) {
            writeBinlogPlace(json, origin);
        } else {
            writeWalPlace(json, transaction);
        }
        json.writeStringField("op", operation);
        writeTimes(json, Instant.now());
    }

    private String connector() {
        return mySql ? "mysql" : "postgresql";
    }

    private static void writeBinlogPlace(JsonGenerator json, TableWriter.Origin origin) throws IOException {
        String id = origin.transaction().id();
        Position.InFile place = origin.transaction().position().inFile().orElse(NOWHERE);
        json.writeNullField("sequence");
        json.writeStringField("gtid", GTID.matcher(id).matches() ? id : null);
        json.writeStringField("file", place.file());
        json.writeNumberField("pos", place.offset());
        json.writeNumberField("row", origin.isCopy() ? 0 : (int) Math.max(0, origin.number() - 1));
        json.writeRaw(NO_QUERY);
    }

    private static void writeWalPlace(JsonGenerator json, Transaction transaction) throws IOException {
        String id = transaction.id();
        boolean numbered = NumberUtils.isDigits(id) && id.length() <= DIGITS_OF_A_LONG;
        writeNumber(json, "txId", numbered ? OptionalLong.of(Long.parseLong(id)) : OptionalLong.empty());
        OptionalLong lsn = transaction.position().offset();
        writeNumber(json, "lsn", lsn);
        json.writeStringField("sequence", lsn.isEmpty() ? null : "[null,\"" + lsn.getAsLong() + "\"]");
        json.writeRaw(NO_ORIGIN);
    }

    private static void writeNumber(JsonGenerator json, String name, OptionalLong number) throws IOException {
        if (number.isPresent()) {
            json.writeNumberField(name, number.getAsLong());
        } else {
            json.writeNullField(name);
        }
    }

    private static void writeTimes(JsonGenerator json, Instant time) throws IOException {
        long nanos = ChronoUnit.NANOS.between(Instant.EPOCH, time);
        json.writeNumberField("ts_ms", nanos / 1_000_000);
        json.writeNumberField("ts_us", nanos / 1_000);
        json.writeNumberField("ts_ns", nanos);
    }

    private ObjectNode sourceSchema() {
        ObjectNode source = schemaOf("struct", false)
                .put("name", "io.debezium.connector." + connector() + ".Source")
                .put("version", 1);
        add(source, "string", false, "version", "connector", "name");
        add(source, "int64", false, "ts_ms");
        ObjectNode snapshot =
                schemaOf("string", true).put("name", "io.debezium.data.Enum").put("version", 1);
        snapshot.putObject("parameters")
                .put("allowed", "true,first,first_in_data_collection,last_in_data_collection,last,false,incremental");
        source.withArrayProperty("fields").add(snapshot.put("default", "false").put("field", "snapshot"));
        add(source, "string", false, "db");
        add(source, "string", true, "sequence");
        add(source, "int64", true, "ts_us", "ts_ns");
        if (mySql) {
            add(source, "string", true, "table");
            add(source, "int64", false, "server_id");
            add(source, "string", true, "gtid");
            add(source, "string", false, "file");
            add(source, "int64", false, "pos");
            add(source, "int32", false, "row");
            add(source, "int64", true, "thread");
            add(source, "string", true, "query");
            return source;
        }
        add(source, "string", false, "schema", "table");
        add(source, "int64", true, "txId", "lsn", "xmin");
        add(source, "string", true, "origin");
        add(source, "int64", true, "origin_lsn");
        return source;
    }

    private static void add(ObjectNode struct, String type, boolean optional, String... names) {
        for (String name : names) {
            struct.withArrayProperty("fields").add(schemaOf(type, optional).put("field", name));
        }
    }
}
