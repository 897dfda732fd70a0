package dev.spoor.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How Debezium writes the values of one type.
 *
 * @param schema Kafka Connect's, without the column's name
 * @param filler the JSON that stands for a NOT NULL column in an old row that has only its key
 * @param unavailable the JSON that stands for a large value that an update left alone; null where the type has none
 */
record DebeziumField(
        ObjectNode schema,
        Writer writer,
        String filler,
        @Nullable String unavailable) {
    /** Writes a value from its text form. */
    interface Writer {
        void write(JsonGenerator json, byte[] bytes, int offset, int length) throws IOException;
    }

    interface TextWriter {
        void write(JsonGenerator json, String text) throws IOException;
    }

    static DebeziumField of(String type, String filler, Writer writer) {
        return new DebeziumField(schemaOf(type, true), writer, filler, null);
    }

    static DebeziumField ofText(String type, String filler, TextWriter writer) {
        return of(
                type,
                filler,
                (json, bytes, offset, length) -> writer.write(json, new String(bytes, offset, length, UTF_8)));
    }

    /** The members have the order that Kafka Connect gives them, since a key's bytes decide its partition. */
    static ObjectNode schemaOf(String type, boolean optional) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", type);
        if (type.equals("struct")) {
            schema.putArray("fields");
        } else if (type.equals("array")) {
            schema.putObject("items");
        }
        return schema.put("optional", optional);
    }

    DebeziumField named(String logicalName) {
        return with(schema.deepCopy().put("name", logicalName).put("version", 1));
    }

    DebeziumField documented(String text) {
        return with(schema.deepCopy().put("doc", text));
    }

    DebeziumField parameter(String name, Object value) {
        ObjectNode more = schema.deepCopy();
        more.withObjectProperty("parameters").put(name, value.toString());
        return with(more);
    }

    /** Adds a member to a struct. */
    DebeziumField member(String name, String type, boolean optional) {
        ObjectNode more = schema.deepCopy();
        more.withArrayProperty("fields").add(schemaOf(type, optional).put("field", name));
        return with(more);
    }

    DebeziumField unavailableAs(@Nullable String json) {
        return new DebeziumField(schema, writer, filler, json);
    }

    DebeziumField writing(Writer other) {
        return new DebeziumField(schema, other, filler, unavailable);
    }

    DebeziumField with(ObjectNode other) {
        return new DebeziumField(other, writer, filler, unavailable);
    }

    void write(JsonGenerator json, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        writer.write(json, bytes, 0, bytes.length);
    }
}
