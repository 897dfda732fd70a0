package dev.spoor.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InexactValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            DECIMAL   | numeric(5,2)        | NaN                          | NaN         | null
            DECIMAL   | numeric             | -Infinity                    | infinite    | null
            DATE      | date                | infinity                     | infinite    | 2146033979
            TIMESTAMP | timestamp           | 294276-01-01 00:00:00        | 64 bits     | 9223372036854775807
            OTHER     | interval            | -1 mons +00:00:01            | months      | -2629799000000
            OTHER     | interval            | 2000000000 days              | 64 bits     | 9223372036854775807
            OTHER     | time with time zone | 10:00:00-05:30               | offset      | "15:30:00Z"
            OTHER     | bit varying(8)      | 01                           | length      | "AQ=="
            OTHER     | integer[]           | {{1,2},{3,4}}                | dimensions  | [1,2,3,4]
            OTHER     | integer[]           | [0:1]={1,2}                  | index 1     | [1,2]
            OTHER     | date[]              | {NULL,-infinity}             | infinite    | [null,-2147472691]
            TEXT      | text                | __debezium_unavailable_value | unchanged   | "__debezium_unavailable_value"
            """)
    void aValueStopsOrIsChanged(LogicalType logical, String type, String value, String reason, String changed) {
        ColumnType column = ColumnType.builtIn(logical, type);

        assertThatThrownBy(() -> write(column, value, Encoding.InexactValues.STOP))
                .isInstanceOf(Inexact.class)
                .hasMessageContaining(reason);
        assertThat(write(column, value, Encoding.InexactValues.DEBEZIUM)).isEqualTo(changed);
    }

    private static String write(ColumnType type, String value, Encoding.InexactValues inexact) {
        Encoding encoding = new Encoding(
                Format.DEBEZIUM, "p", true, true, Encoding.Truncates.SEND, inexact, Encoding.Decimals.PRECISE);
        DebeziumField field = new DebeziumFields(encoding, false).of(type, true);
        return new String(JsonBytes.of(json -> field.write(json, value)), StandardCharsets.UTF_8);
    }
}
