package dev.spoor.verify;

import dev.spoor.change.Row;
import java.util.BitSet;

/**
 * Picks the rows of some buckets.
 *
 * @param whole whether their entries keep the whole rows
 */
record Sieve(Fingerprints prints, BitSet buckets, boolean whole) {
    void pass(Row row, SortedEntries into) {
        long key = prints.ofKey(row);
        if (buckets.get(Fingerprints.bucketOf(key))) {
            into.add(prints.entry(row, key, whole));
        }
    }
}
