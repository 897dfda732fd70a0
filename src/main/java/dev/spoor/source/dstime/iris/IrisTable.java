package dev.spoor.source.dstime.iris;

import dev.spoor.change.Column;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.source.dstime.Claim;
import java.util.List;
import java.util.Map;

/**
 * A table of the subscription. Its first column is the rows' {@code %ID}.
 *
 * @param markedUnder the classes under which its rows may have markers
 * @param interval the longest DSINTERVAL among them
 * @param fields its columns after the first
 */
record IrisTable(Table table, String className, List<String> markedUnder, long interval, List<Field> fields) {

    record Field(String name, IrisType type, int scale) {
        /** Stored rows may be older than a rule that forbids NULL. */
        Column column() {
            return new Column(name, type.columnType(), true, null);
        }
    }

    String quoted() {
        return table.id();
    }

    /** A row that is gone: its id, and nothing else. */
    Row keyOnly(String id) {
        Row.Builder row = new Row.Builder(table.columns().size()).add(id);
        fields.forEach(field -> row.addAbsent());
        return row.build();
    }

    /** Tells of each marked row, given by its id with its code, whether it was found. */
    void tell(Claim.Rows rows, Map<String, Integer> codes, Map<String, Row> found) {
        codes.forEach((id, code) -> {
            Row row = found.get(id);
            if (row == null) {
                rows.absent(keyOnly(id));
            } else {
                rows.present(code, row);
            }
        });
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
