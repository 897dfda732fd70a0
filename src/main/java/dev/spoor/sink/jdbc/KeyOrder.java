package dev.spoor.sink.jdbc;

import dev.spoor.change.Row;
import java.util.Arrays;
import java.util.List;

/**
 * Puts rows roughly in the order of their keys, so that the target walks its index instead of jumping about. Roughly is
 * enough, and lets the sort run on plain numbers: the start of each key, with the row's place in the low bits.
 */
final class KeyOrder {
    private static final int DIGITS_OF_A_LONG = 18;

    private KeyOrder() {}

    /** The places of the rows, in that order. */
    static int[] of(Mapping mapping, List<Row> rows) {
        int column = mapping.key()[0];
        boolean numeric = mapping.source(column).type().logical().isExactNumber();
        long[] ranks = new long[rows.size()];
        long least = Long.MAX_VALUE;
        long most = 0;
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = numeric ? leadingDigits(rows.get(i), column) : leadingBytes(rows.get(i), column);
            least = Math.min(least, ranks[i]);
            most = Math.max(most, ranks[i]);
        }
        int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(ranks.length);
        int spareBits = Math.max(0, placeBits + 1 - Long.numberOfLeadingZeros(most - least));
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = ((ranks[i] - least) >>> spareBits << placeBits) | i;
        }
        Arrays.sort(ranks);
        int[] places = new int[ranks.length];
        Arrays.setAll(places, i -> (int) (ranks[i] & ((1L << placeBits) - 1)));
        return places;
    }

    private static long leadingDigits(Row row, int column) {
        long rank = 0;
        int start = row.offset(column);
        for (int i = start;
                i < start + Math.min(DIGITS_OF_A_LONG, row.length(column)) && Character.isDigit(row.bytes()[i]);
                i++) {
            rank = 10 * rank + (row.bytes()[i] - '0');
        }
        return rank;
    }

    private static long leadingBytes(Row row, int column) {
        long rank = 0;
        for (int i = 0; i < Long.BYTES - 1; i++) {
            rank = (rank << Byte.SIZE)
                    | (i < row.length(column) ? Byte.toUnsignedInt(row.bytes()[row.offset(column) + i]) : 0);
        }
        return rank;
    }
}
