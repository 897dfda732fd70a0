package dev.spoor.verify;

import dev.spoor.change.Leeway.Kind;
import dev.spoor.codec.Output;
import dev.spoor.codec.Packed;
import java.util.Base64;
import java.util.BitSet;
import java.util.Set;

/**
 * Asks for one table of one sink to be repaired. It names no row: the repair compares the buckets' rows anew.
 *
 * @param table its name as it reaches the sink
 * @param buckets packed, since thousands of tables may wait
 * @param varying the columns that are not compared
 * @param spared the kinds of row to leave alone
 */
record Order(String sink, String tableId, String table, String buckets, Set<String> varying, Set<Kind> spared) {
    static String pack(BitSet buckets) {
        return Packed.of(new Output().text(Base64.getEncoder().encodeToString(buckets.toByteArray())));
    }

    static Order parse(String word) {
        return Packed.read(
                word,
                in -> new Order(
                        in.text(),
                        in.text(),
                        in.text(),
                        in.text(),
                        Set.copyOf(in.list(in::text)),
                        Set.copyOf(in.list(() -> in.choice(Kind.class)))));
    }

    BitSet unpackedBuckets() {
        return Packed.read(buckets, in -> BitSet.valueOf(Base64.getDecoder().decode(in.text())));
    }

    String toWord() {
        Output out = new Output().text(sink).text(tableId).text(table).text(buckets);
        return Packed.of(out.list(varying, out::text).list(spared, out::choice));
    }
}
