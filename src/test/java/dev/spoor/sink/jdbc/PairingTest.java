package dev.spoor.sink.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.change.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairingTest {
    private static final Column VALUE = new Column("v", ColumnType.builtIn(LogicalType.TEXT, "text"), true, null);
    private static final Table TABLE = new Table("t", "s", "t", true, List.of(VALUE), List.of(), List.of());

    @ParameterizedTest
    @ValueSource(longs = {5_000, 100_000, Long.MAX_VALUE})
    void whatIsLeftOverDoesNotDependOnTheMemory(long memory) throws SQLException {
        Random random = new Random(1);
        List<String> onlyLeft = new ArrayList<>();
        List<String> onlyRight = new ArrayList<>();
        try (Spool left = new Spool();
                Spool right = new Spool()) {
            List<String> expectedLeft = fill(left, random);
            List<String> expectedRight = fill(right, random);
            expectedRight.removeIf(expectedLeft::remove);

            new Pairing(PairingTest::textOf, memory)
                    .run(left, right, row -> onlyLeft.add(textOf(row)), row -> onlyRight.add(textOf(row)));

            assertThat(onlyLeft.stream().sorted())
                    .isEqualTo(expectedLeft.stream().sorted().toList());
            assertThat(onlyRight.stream().sorted())
                    .isEqualTo(expectedRight.stream().sorted().toList());
        }
    }

    private static String textOf(RowChange row) {
        return String.valueOf(row.row().text(0));
    }

    /** A tenth of the rows are the same, and so cannot be split. */
    private static List<String> fill(Spool spool, Random random) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            RowChange row =
                    RowChange.insert(TABLE, Row.of(random.nextInt(10) == 0 ? null : "值" + random.nextInt(1500)));
            spool.add(row);
            values.add(textOf(row));
        }
        return values;
    }
}
