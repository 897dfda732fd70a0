package dev.spoor.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes JSON as UTF-8. */
final class JsonBytes {
    interface Content {
        void write(JsonGenerator json) throws IOException;
    }

    private static final JsonFactory JSON = new JsonFactory();

    private JsonBytes() {}

    static byte[] of(Content content) {
        // The generator has a buffer of its own, so all but the widest records arrive in one piece.
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            content.write(json);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    /** What is the same in each record is encoded once, for {@link JsonGenerator#writeRawValue}. */
    static SerializableString constant(JsonNode value) {
        return new SerializedString(value.toString());
    }

    /** Writes an integer's text as a number. */
    static void writeDigits(JsonGenerator json, byte[] bytes, int offset, int length) throws IOException {
        json.writeNumber(new String(bytes, offset, length, ISO_8859_1));
    }
}
