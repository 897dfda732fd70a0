package dev.spoor.change;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One foreign key's part in a {@link Cascade}.
 *
 * @param name the table's on the source, for messages
 * @param table null if it does not reach the sink
 * @param columns the referring ones; empty if they do not reach the sink with their values
 * @param likeness for each of them, how the source compares it
 * @param marks further values that the rows get, by column
 */
public record CascadeStep(
        String name,
        @Nullable Table table,
        List<Integer> columns,
        List<Likeness> likeness,
        Effect effect,
        Map<Integer, String> marks,
        List<Next> next,
        List<Obstacle> obstacles) {

    public enum Effect {
        DELETE,
        /** A delete from a table that keeps its rows: they only get the marks. */
        MARK,
        SET_NULL,
        UPDATE;

        /** Whether the source no longer has the rows. */
        public boolean deletes() {
            return this == DELETE || this == MARK;
        }
    }

    /** A step that refers to these columns of this one's rows; none if they do not reach the sink. */
    public record Next(int step, List<Integer> columns) {}

    /** A reason why the sink cannot do what the source did, as a clause. */
    public record Obstacle(When when, String why) {}

    /** When an obstacle is one, once a cascade has reached its step. */
    public enum When {
        ALWAYS,
        /** If the sink has a row that the step changes. */
        ROWS,
        /** If other steps follow: the sink may lack rows that lead to theirs. */
        ONWARD
    }

    public CascadeStep {
        columns = List.copyOf(columns);
        likeness = List.copyOf(likeness);
        marks = Map.copyOf(marks);
        next = List.copyOf(next);
        obstacles = List.copyOf(obstacles);
    }

    /** The table of a step that has one. */
    public Table carried() {
        return requireNonNull(table);
    }

    /** Whether it gives one of the columns another value. */
    public boolean sets(int column) {
        return marks.containsKey(column) || (!effect.deletes() && columns.contains(column));
    }

    /** In a table that has the same columns in the same places. */
    public CascadeStep in(Table other) {
        return new CascadeStep(name, other, columns, likeness, effect, marks, next, obstacles);
    }

    /** In a table where each column has the given place, which is -1 if it is dropped or has other values. */
    public CascadeStep in(Table other, IntUnaryOperator placeOf) {
        Map<Integer, String> movedMarks = new HashMap<>();
        marks.forEach((column, value) -> movedMarks.put(placeOf.applyAsInt(column), value));
        movedMarks.remove(-1);
        List<Next> movedNext = next.stream()
                .map(to -> new Next(to.step(), moved(to.columns(), placeOf)))
                .toList();
        return new CascadeStep(
                name, other, moved(columns, placeOf), likeness, effect, movedMarks, movedNext, obstacles);
    }

    /** For a table whose changes of this kind the sink is not to get. */
    public CascadeStep dropped(String why) {
        return new CascadeStep(
                name, null, List.of(), likeness, effect, Map.of(), next, List.of(new Obstacle(When.ONWARD, why)));
    }

    public CascadeStep hindered(When when, String why) {
        List<Obstacle> all = Stream.concat(obstacles.stream(), Stream.of(new Obstacle(when, why)))
                .toList();
        return new CascadeStep(name, table, columns, likeness, effect, marks, next, all);
    }

    /** Gives the rows these values too. Those that it deleted then stay. */
    public CascadeStep marking(Map<Integer, String> more) {
        Map<Integer, String> all = new HashMap<>(marks);
        all.putAll(more);
        return new CascadeStep(
                name, table, columns, likeness, effect.deletes() ? Effect.MARK : effect, all, next, obstacles);
    }

    CascadeStep leadingTo(List<Next> fewer) {
        return fewer.size() == next.size()
                ? this
                : new CascadeStep(name, table, columns, likeness, effect, marks, fewer, obstacles);
    }

    private static List<Integer> moved(List<Integer> columns, IntUnaryOperator placeOf) {
        List<Integer> places = columns.stream().map(placeOf::applyAsInt).toList();
        return places.contains(-1) ? List.of() : places;
    }
}
