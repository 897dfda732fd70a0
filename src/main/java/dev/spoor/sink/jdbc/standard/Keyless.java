package dev.spoor.sink.jdbc.standard;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.sink.jdbc.Writes.RowWrite;
import dev.spoor.sink.jdbc.plain.Exact;
import dev.spoor.sink.jdbc.plain.SqlText;
import dev.spoor.sink.jdbc.plain.SqlText.Slot;
import dev.spoor.sink.jdbc.plain.Statements;
import dev.spoor.sink.jdbc.plain.Stored;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Updates or deletes one row of a keyless table. Where a condition cannot tell it from others, they are all deleted, and
 * the others are put back.
 */
final class Keyless {
    private final SqlText text;
    private final Statements table;
    private final RowWrite write;
    private final String quoted;
    /** All the target's columns that hold values, each in its own type. */
    private final List<Slot> all;
    /** The places of those that the locator has no value for, and that can be compared. */
    private final int[] own;

    Keyless(SqlText text, Statements table, RowWrite write) {
        this.text = text;
        this.table = table;
        this.write = write;
        this.quoted = write.mapping().target().quoted();
        this.all = Stored.of(write.mapping().target()).fields().stream()
                .filter(field -> !field.column().isGenerated())
                .map(field -> text.slot(field, field.type()))
                .toList();
        this.own = IntStream.range(0, all.size())
                .filter(place -> !JdbcType.isLarge(all.get(place).field())
                        && Arrays.stream(table.key()).noneMatch(column -> placeOf(column) == place))
                .toArray();
    }

    int write() throws SQLException {
        List<Row> candidates = candidates();
        Row chosen = candidates.stream().filter(this::isTheSame).findFirst().orElse(null);
        if (chosen == null) {
            return 0;
        }
        List<Row> others = new ArrayList<>(
                candidates.stream().filter(row -> row.matches(chosen, own)).toList());
        others.remove(chosen);
        if (!others.isEmpty()) {
            table.delete();
            table.finds(write.locator());
            runOn(chosen);
            putBack(List.of(chosen));
        }
        table.compose(write);
        int count = runOn(chosen);
        putBack(others);
        return count;
    }

    private List<Row> candidates() throws SQLException {
        List<Row> found = new ArrayList<>();
        text.begin("SELECT " + names() + " FROM " + quoted + " WHERE ");
        table.finds(write.locator());
        text.query(0, result -> {
            Row.Builder row = new Row.Builder(all.size());
            for (int place = 0; place < all.size(); place++) {
                row.add(all.get(place).read(result, place + 1));
            }
            return found.add(row.build());
        });
        return found;
    }

    /** The server may have compared texts loosely, and large values not at all. */
    private boolean isTheSame(Row candidate) {
        return Arrays.stream(table.key()).allMatch(column -> {
            ColumnType type = table.slot(column).field().type();
            String wanted = write.locator().text(column);
            String there = candidate.text(placeOf(column));
            if (wanted == null
                    || there == null
                    || (type.logical() != LogicalType.TEXT && type.logical() != LogicalType.BINARY)) {
                return true;
            }
            return Exact.as(type, write.mapping().source(column).type(), wanted).equals(Exact.as(type, type, there));
        });
    }

    /** Narrows the statement to the rows that have the chosen one's values in the target's own columns too. */
    private int runOn(Row chosen) throws SQLException {
        for (int place : own) {
            text.add(" AND ");
            if (chosen.isNull(place)) {
                text.add(all.get(place).field().quoted()).add(" IS NULL");
            } else {
                all.get(place).equal(chosen, place, true);
            }
        }
        return (int) text.run();
    }

    private void putBack(List<Row> rows) throws SQLException {
        String insert = "INSERT INTO " + quoted + " (" + names() + ") VALUES ";
        text.runEach(rows.size(), next -> {
            text.begin(insert);
            for (int place = 0; place < all.size(); place++) {
                text.add(place == 0 ? "(" : ", ");
                if (rows.get(next).isNull(place)) {
                    text.addNull(all.get(place).field());
                } else {
                    all.get(place).value(rows.get(next), place);
                }
            }
            text.add(")");
        });
    }

    private int placeOf(int column) {
        return all.stream().map(Slot::field).toList().indexOf(table.slot(column).field());
    }

    private String names() {
        return all.stream().map(Slot::selected).collect(Collectors.joining(", "));
    }
}
