package dev.spoor.change;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sequence, or a table's auto-increment counter.
 *
 * @param name of the sequence, or else of the table
 * @param uses the columns that own it, or take their default from it
 * @param level null if the user may not read it
 */
public record Counter(
        String schema,
        String name,
        boolean inDefaultSchema,
        boolean isSequence,
        List<Use> uses,
        boolean ascending,
        @Nullable Level level) {
    public record Use(String schema, String table, String column) {}

    /** Where a counter stands: at a value that it has given out, or else gives next. */
    public record Level(BigInteger value, boolean given) {
        /** The first value that is still free, going by steps of one. */
        public BigInteger next(boolean ascending) {
            return given ? value.add(BigInteger.valueOf(ascending ? 1 : -1)) : value;
        }
    }

    /** Whether it could give out a value that a counter at that level has given. */
    public boolean isBehind(Level other) {
        return level != null && level.next(ascending).compareTo(other.next(ascending)) == (ascending ? -1 : 1);
    }

    @Override
    public String toString() {
        return (isSequence ? "the sequence " : "the auto-increment counter of ") + schema + "." + name;
    }
}
