package dev.spoor.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortedEntriesTest {
    @Test
    void entriesComeBackWholeAndInOrderThroughSeveralLevelsOfFiles() {
        List<Integer> keys = new Random(1).ints(3000, 0, 2000).boxed().toList();
        try (SortedEntries entries = new SortedEntries(1000)) {
            for (int key : keys) {
                Row row = Row.of("第" + key, null, "", "left out").only(new boolean[] {true, true, true, false});
                entries.add(new Entry(ByteBuffer.allocate(4).putInt(key).array(), key, new long[] {-key}, row));
            }

            for (int reading = 0; reading < 2; reading++) {
                List<Integer> read = new ArrayList<>();
                SortedEntries.Cursor cursor = entries.cursor();
                for (Entry entry = cursor.advance(); entry != null; entry = cursor.advance()) {
                    read.add(entry.bucket);
                    Row row = entry.row;
                    assertThat(List.of(entry.numbers[0], row.text(0), row.isNull(1), row.text(2), row.isAbsent(3)))
                            .isEqualTo(List.of((long) -entry.bucket, "第" + entry.bucket, true, "", true));
                }
                assertThat(read).isEqualTo(keys.stream().sorted().toList());
            }
        }
    }
}
