package dev.spoor.verify;

import dev.spoor.change.Row;
import java.util.BitSet;

/** For each bucket of keys, the sum of its rows' hashes. Their order does not matter, and duplicates count. */
final class Digest {
    private final Fingerprints prints;
    private final long[] sums = new long[Fingerprints.BUCKETS];
    private long rows;

    Digest(Fingerprints prints) {
        this.prints = prints;
    }

    void add(Row row) {
        long key = prints.ofKey(row);
        sums[Fingerprints.bucketOf(key)] += prints.ofRow(row, key);
        rows++;
    }

    long rows() {
        return rows;
    }

    BitSet differencesFrom(Digest other) {
        BitSet buckets = new BitSet();
        for (int bucket = 0; bucket < sums.length; bucket++) {
            if (sums[bucket] != other.sums[bucket]) {
                buckets.set(bucket);
            }
        }
        return buckets;
    }
}
