package dev.spoor.source.kafka;

import dev.spoor.format.Decoded.LogPlace;
import java.util.Arrays;

/**
 * What a partition has had from a real Debezium, so that what it sends again after a restart is known. Debezium then goes
 * back in PostgreSQL's log and sends the same changes in the same order.
 *
 * @param furthest the place of the last new change
 * @param time that change's commit time, in microseconds
 * @param rows how many changes have had that place
 * @param rowsAgain how many of them have come since Debezium last went back
 * @param first a hash of the first of them
 * @param run a hash of the id of the run of Debezium that sent the last record; 0 if it sends none
 */
record Repeats(Phase phase, LogPlace furthest, long time, int rows, int rowsAgain, int first, int run) {
    static final Repeats NONE = new Repeats(Phase.EMPTY, new LogPlace(0, 0, 0), 0, 0, 0, 0, 0);

    /** What the partition has held so far. */
    enum Phase {
        EMPTY,
        /** Only rows of the first snapshot, which has not ended. */
        FIRST_SNAPSHOT,
        /** Rows of a later one, which has not ended. */
        LATER_SNAPSHOT,
        COMPLETE
    }

    enum Verdict {
        NEW,
        REPEATED,
        /** It is at the place of the change before it, and nothing tells whether it is another row. */
        DOUBTFUL
    }

    record Judged(Verdict verdict, Repeats next) {}

    static Repeats parse(String stored) {
        if (stored.isEmpty()) {
            return NONE;
        }
        String[] parts = stored.split(",", -1);
        long[] numbers = Arrays.stream(parts).skip(1).mapToLong(Long::parseLong).toArray();
        if (numbers.length != 8) {
            throw new IllegalArgumentException();
        }
        return new Repeats(
                Phase.valueOf(parts[0]),
                new LogPlace(numbers[0], numbers[1], numbers[2]),
                numbers[3],
                (int) numbers[4],
                (int) numbers[5],
                (int) numbers[6],
                (int) numbers[7]);
    }

    /** Spoor's sink repeats nothing, but it may send another copy. */
    static Repeats ofCopyAt(long time) {
        return new Repeats(Phase.FIRST_SNAPSHOT, NONE.furthest, time, 0, 0, 0, 0);
    }

    String stored() {
        return equals(NONE)
                ? ""
                : phase + "," + furthest.transaction() + "," + furthest.previousCommit() + "," + furthest.lsn() + ","
                        + time + "," + rows + "," + rowsAgain + "," + first + "," + run;
    }

    Repeats in(Phase other) {
        return other == phase ? this : new Repeats(other, furthest, time, rows, rowsAgain, first, run);
    }

    /** Takes the next change: its place, its commit time, a hash of it, and a hash of its run's id. */
    Judged judge(LogPlace place, long committed, int hash, int itsRun) {
        boolean sameTransaction = place.transaction() == furthest.transaction() && committed == time;
        if (sameTransaction && place.lsn() == furthest.lsn()) {
            return judgeTie(hash, itsRun);
        }
        // Neither sign is proof alone: a restart may lose the previous commit, and a clock may step back.
        boolean earlier = sameTransaction
                ? place.lsn() < furthest.lsn()
                : place.previousCommit() <= furthest.previousCommit()
                        && committed <= time
                        && (place.previousCommit() < furthest.previousCommit() || committed < time);
        return earlier
                ? new Judged(Verdict.REPEATED, counting(rows, 0, itsRun))
                : new Judged(Verdict.NEW, new Repeats(phase, place, committed, 1, 1, hash, itsRun));
    }

    private Judged judgeTie(int hash, int itsRun) {
        boolean restarted = itsRun != run;
        if (restarted && hash == first) {
            return new Judged(Verdict.REPEATED, counting(rows, 1, itsRun));
        }
        if (rowsAgain < rows) {
            return new Judged(Verdict.REPEATED, counting(rows, rowsAgain + 1, itsRun));
        }
        boolean doubtful = restarted || (itsRun == 0 && hash == first);
        return new Judged(doubtful ? Verdict.DOUBTFUL : Verdict.NEW, counting(rows + 1, rows + 1, itsRun));
    }

    private Repeats counting(int all, int again, int itsRun) {
        return new Repeats(phase, furthest, time, all, again, first, itsRun);
    }
}
