package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.InvalidSetDataException;
import dev.spoor.change.Journal.Field;
import dev.spoor.change.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row as it reached the sink, and then the journal's fields. */
final class SourceRecord extends DataRecord {
    private static final List<Field> FIELDS = List.of(Field.values());

    private final Row row;
    private final JournalHeader header;

    SourceRecord(Layout layout, Row row, JournalHeader header) {
        super(layout);
        this.row = row;
        this.header = header;
    }

    @Override
    @Nullable
    String text(int index) {
        return index < row.size() ? row.text(index) : header.get(FIELDS.get(index - row.size()));
    }

    @Override
    void set(int column, @Nullable Object value) throws InvalidSetDataException {
        throw new InvalidSetDataException(
                "A source image is read-only. Set " + layout.describe(column) + " in getData() or getBeforeData().");
    }

    @Override
    public boolean isDataAvailable(int column) {
        int index = layout.indexOf(column);
        return index >= row.size() || !row.isAbsent(index);
    }

    @Override
    public boolean isReadOnly(int column) {
        return true;
    }
}
