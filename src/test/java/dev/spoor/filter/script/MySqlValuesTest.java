package dev.spoor.filter.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Column;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import dev.spoor.change.Values;
import dev.spoor.filter.Trial;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Types;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlValuesTest extends WithScript {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tinyint(1)      | 5                          | Short
            int unsigned    | 4294967295                 | Long
            bigint unsigned | 18446744073709551615       | BigDecimal
            float           | 3.4028235e+38              | Float
            year            | 0                          | Short
            bit(1)          | t                          | Boolean
            bit(4)          | 0101                       | String
            time(2)         | -838:59:58.5               | String
            datetime(6)     | 2024-03-10 02:30:00.000001 | LocalDateTime
            datetime        | 2024-02-30 02:30:00        | String
            timestamp       | 2024-03-10 02:30:00+00     | OffsetDateTime
            set('a','b')    | a,b                        | String
            json            | {"a": 1.10}                | String
            point           | \\x00ff                    | byte[]
            """)
    void aValueHasAJavaTypeThatHoldsItAndAScriptCanWriteItBack(String type, String text, String javaType) {
        Column column = new Column("v", Types.of(NativeType.parse(type)), true, null);
        Table table = new Table("t", "shop", "t", true, List.of(column), List.of(), List.of());
        Trial trial = new Trial(forEachRow("row.get(0).setValue(row.get(0).getValue());"), table);

        assertThat(Values.asMap(table, Row.of(text)).get("v").getClass().getSimpleName())
                .isEqualTo(javaType);
        assertThat(trial.pass(RowChange.insert(table, Row.of(text)))).containsExactly("insert t " + text);
    }
}
