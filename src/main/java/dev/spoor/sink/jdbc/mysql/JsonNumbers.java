package dev.spoor.sink.jdbc.mysql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.spoor.sink.jdbc.plain.Exact;
import java.io.IOException;
import java.math.BigDecimal;

/** MySQL keeps a number in JSON as 64 bits if it is whole and fits them, and else as a double. */
final class JsonNumbers {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonNumbers() {}

    /** Whether MySQL would keep every digit of the document's numbers. */
    static boolean fitDoubles(String document) {
        try (JsonParser json = JSON.createParser(document)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isNumeric() && !fits(new BigDecimal(json.getText()), token == JsonToken.VALUE_NUMBER_INT)) {
                    return false;
                }
            }
            return true;
        } catch (IOException malformed) {
            return false;
        }
    }

    private static boolean fits(BigDecimal number, boolean whole) {
        return (whole && number.toBigInteger().bitLength() <= (number.signum() < 0 ? Long.SIZE - 1 : Long.SIZE))
                || Exact.agrees(number.doubleValue(), number);
    }
}
