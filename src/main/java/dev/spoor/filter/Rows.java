package dev.spoor.filter;

import dev.spoor.change.Row;
import dev.spoor.change.Table;
import java.util.Arrays;

/** Rows made from other rows. */
public final class Rows {
    private Rows() {}

    /** A copy in which all other columns are absent. */
    public static Row only(Row row, boolean[] columns) {
        Row.Builder copy = new Row.Builder(columns.length);
        for (int column = 0; column < columns.length; column++) {
            if (columns[column]) {
                copy.add(row, column);
            } else {
                copy.addAbsent();
            }
        }
        return copy.build();
    }

    /** The columns of one row, and then those of the other. */
    public static Row joined(Row left, Row right) {
        int shift = left.bytes().length;
        byte[] bytes = Arrays.copyOf(left.bytes(), shift + right.bytes().length);
        System.arraycopy(right.bytes(), 0, bytes, shift, right.bytes().length);
        int[] bounds = new int[2 * (left.size() + right.size())];
        int next = 0;
        for (int column = 0; column < left.size(); column++) {
            bounds[next++] = left.offset(column);
            bounds[next++] = left.length(column);
        }
        for (int column = 0; column < right.size(); column++) {
            bounds[next++] = shift + right.offset(column);
            bounds[next++] = right.length(column);
        }
        return new Row(bytes, bounds);
    }

    /** For each column of the table, whether it is in the key. */
    public static boolean[] keyOf(Table table) {
        boolean[] inKey = new boolean[table.columns().size()];
        table.key().forEach(column -> inKey[column] = true);
        return inKey;
    }
}
