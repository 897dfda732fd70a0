package dev.spoor.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Knows what Debezium writes in place of a value that the log left out. It has a form for each type. */
final class Unavailable {
    private final String placeholder;
    private final List<String> strings;
    private final String uuid;
    private final byte[] bytes;

    Unavailable(String placeholder) {
        this.placeholder = placeholder;
        bytes = placeholder.getBytes(UTF_8);
        uuid = UUID.nameUUIDFromBytes(bytes).toString();
        strings = List.of(
                placeholder,
                Base64.getEncoder().encodeToString(bytes),
                HexFormat.of().formatHex(bytes),
                "{\"" + placeholder + "\":\"" + placeholder + "\"}");
    }

    boolean is(JsonNode value) {
        if (value.isTextual()) {
            return strings.contains(value.textValue());
        }
        if (value.isObject()) {
            return value.has(placeholder) || is(value.path("value"));
        }
        if (value.size() == 1) {
            return is(value.get(0)) || uuid.equals(value.get(0).textValue());
        }
        return value.size() == bytes.length
                && IntStream.range(0, bytes.length)
                        .allMatch(i ->
                                value.get(i).isIntegralNumber() && value.get(i).longValue() == bytes[i]);
    }
}
