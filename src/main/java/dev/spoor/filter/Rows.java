package dev.spoor.filter;

import dev.spoor.change.Row;
import java.util.Arrays;

/** Rows made from other rows. */
public final class Rows {
    private Rows() {}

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
}
