package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.Row;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.plain.Statements;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Deletes rows from a keyless table. Rows have no address here, and a statement for each would read the table each time.
 * So one pass counts the copies of many rows, and another deletes those of which all copies are to go.
 */
final class Duplicates {
    private static final int MOST_ROWS = 500;

    /** A row, and how many copies of it are to go. */
    private record Wanted(Row row, int copies) {}

    private final Literals text;
    private final Statements table;
    private final Mapping mapping;

    Duplicates(Literals text, Statements table, Mapping mapping) {
        this.text = text;
        this.table = table;
        this.mapping = mapping;
    }

    /** Rows that are the same come together. */
    long delete(List<Row> rows) throws SQLException {
        long deleted = 0;
        List<Wanted> some = new ArrayList<>();
        long weight = 0;
        for (int next = 0; next < rows.size(); ) {
            Row row = rows.get(next);
            int first = next;
            while (next < rows.size() && rows.get(next).matches(row, mapping.key())) {
                next++;
            }
            some.add(new Wanted(row, next - first));
            weight += row.weight() + 100L * row.size();
            if (next == rows.size() || some.size() == MOST_ROWS || 4 * weight > text.room()) {
                deleted += deleteSome(some);
                some.clear();
                weight = 0;
            }
        }
        return deleted;
    }

    private long deleteSome(List<Wanted> rows) throws SQLException {
        long[] there = rows.size() > 2 ? count(rows) : new long[rows.size()];
        List<Wanted> wholly = new ArrayList<>();
        long deleted = 0;
        for (int i = 0; i < there.length; i++) {
            Wanted each = rows.get(i);
            if (there[i] == each.copies) {
                wholly.add(each);
            } else {
                table.delete();
                table.finds(each.row);
                deleted += text.add(" LIMIT " + each.copies).run();
            }
        }
        if (!wholly.isEmpty()) {
            table.delete();
            narrow(wholly);
            which(wholly, " AND ");
            deleted += text.add(" IS NOT NULL").run();
        }
        return deleted;
    }

    private long[] count(List<Wanted> rows) throws SQLException {
        long[] counts = new long[rows.size()];
        text.begin("SELECT count(*), ");
        which(rows, "");
        text.add(" FROM ").add(mapping.target().quoted()).add(" WHERE ");
        narrow(rows);
        text.add(" GROUP BY 2").query(0, row -> {
            int place = row.getInt(2);
            if (!row.wasNull()) {
                counts[place] = row.getLong(1);
            }
            return true;
        });
        return counts;
    }

    /** Adds an expression that gives the place of the row that is the same, or NULL. */
    private void which(List<Wanted> rows, String lead) throws SQLException {
        text.add(lead).add("CASE");
        for (int i = 0; i < rows.size(); i++) {
            text.add(" WHEN ");
            table.finds(rows.get(i).row);
            text.add(" THEN " + i);
        }
        text.add(" END");
    }

    /** Adds a condition that most other rows fail far sooner, and that an index can serve. */
    private void narrow(List<Wanted> rows) throws SQLException {
        text.add("true");
        for (int column : table.key()) {
            if (table.slot(column).comparesPlainly()
                    && rows.stream().allMatch(each -> each.row.length(column) > 0 && each.row.length(column) < 100)) {
                String lead = " AND " + table.name(column) + " IN (";
                for (Wanted each : rows) {
                    text.add(lead);
                    table.slot(column).value(each.row, column);
                    lead = ",";
                }
                text.add(")");
            }
        }
    }
}
