package dev.spoor.format;

import dev.spoor.change.Change;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the records of one format. It is quickest where they are all of one table, and takes one call at a time. */
public interface RecordReader {
    /** Fails with a SpoorException that says what is wrong with the record, and shows none of its values. */
    Decoded read(byte @Nullable [] key, byte[] value);

    /** What a record's key says of a row of the table: all other values are absent. It fails likewise. */
    Row rowOfKey(Table table, byte[] key);

    /** The changes of any number of values that follow each other. A tombstone has none. */
    default List<Change> readAll(byte @Nullable [] key, byte[] values) {
        return JsonRecords.split(values).stream()
                .map(value -> read(key, value).change())
                .filter(Objects::nonNull)
                .toList();
    }
}
