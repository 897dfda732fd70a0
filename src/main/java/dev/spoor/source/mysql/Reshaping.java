package dev.spoor.source.mysql;

import dev.spoor.change.SchemaChange.Origin;
import dev.spoor.mysql.Attribute;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Relation;
import dev.spoor.mysql.UniqueIndex;
import dev.spoor.source.mysql.statement.ColumnDefinition;
import dev.spoor.source.mysql.statement.Edit.Clause;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does to a table's columns what one ALTER TABLE does. Where anything is in doubt, it still keeps track of the names. */
final class Reshaping {
    /** A column, the name that it had before the statement, and the clause that is about it. */
    private record Place(
            Attribute attribute,
            Origin origin,
            @Nullable String was,
            @Nullable Clause clause) {}

    private final Relation before;
    private final boolean strict;
    private final Collations collations;
    private final List<Place> places = new ArrayList<>();
    private boolean exact = true;

    /** The origins are those of the columns before. */
    Reshaping(Relation before, List<Origin> origins, List<Clause> clauses, boolean strict, Collations collations) {
        this.before = before;
        this.strict = strict;
        this.collations = collations;
        for (int i = 0; i < origins.size(); i++) {
            Attribute attribute = before.attributes().get(i);
            places.add(new Place(attribute, origins.get(i), attribute.name(), null));
        }
        clauses.stream().filter(clause -> clause.from() != null).forEach(this::change);
        for (Clause clause : clauses) {
            if (clause.from() == null) {
                add(clause);
            }
            move(clause);
        }
    }

    /** Whether the shape and the rows are known. */
    boolean isExact() {
        return exact;
    }

    List<Origin> origins() {
        return places.stream().map(Place::origin).toList();
    }

    Relation relation() {
        List<UniqueIndex> keys = new ArrayList<>();
        for (UniqueIndex key : before.identity().stream().toList()) {
            List<String> columns = key.columns().stream()
                    .flatMap(name -> places.stream().filter(place -> name.equals(place.was)))
                    .map(place -> place.attribute.name())
                    .toList();
            if (columns.size() == key.columns().size()) {
                keys.add(new UniqueIndex(key.name(), columns, false, false));
            }
        }
        return before.shaped(places.stream().map(Place::attribute).toList(), keys);
    }

    private void change(Clause clause) {
        int at = find(place -> place.was != null && place.was.equalsIgnoreCase(clause.from()));
        if (at < 0) {
            exact &= clause.optional();
            return;
        }
        Place place = places.remove(at);
        Attribute was = place.attribute;
        exact &= before.table(false).columns().stream()
                .noneMatch(column -> column.madeFrom().contains(was.name()));
        if (clause.to() != null) {
            ColumnDefinition definition = clause.definition();
            Attribute is = definition == null ? was.named(clause.to()) : redefined(was, clause.to(), definition);
            places.add(at, new Place(is, place.origin, place.was, clause));
        }
    }

    private Attribute redefined(Attribute was, String name, ColumnDefinition definition) {
        boolean primary = before.identity().stream()
                .anyMatch(key -> key.primary() && key.columns().contains(was.name()));
        Attribute is = attribute(name, definition, definition.nullable() && !primary);
        // A TIMESTAMP takes the time for NULL, in any mode.
        boolean keepsNulls =
                is.nullable() || !was.nullable() || (strict && !is.type().name().equals("timestamp"));
        exact &= keepsNulls
                && was.generatedAs() == null
                && (was.autoIncrement() || !is.autoIncrement())
                && ColumnValues.survive(was.type(), is.type());
        return is;
    }

    private void add(Clause clause) {
        String name = Objects.requireNonNull(clause.to());
        ColumnDefinition definition = Objects.requireNonNull(clause.definition());
        if (indexOf(name) >= 0) {
            exact &= clause.optional();
            return;
        }
        Attribute attribute = attribute(name, definition, definition.nullable());
        Origin origin = definition.plain() ? ColumnValues.inNew(definition, attribute.type()) : null;
        exact &= origin != null;
        places.add(new Place(attribute, origin == null ? Origin.added(null) : origin, null, clause));
    }

    private void move(Clause clause) {
        String after = clause.after();
        int at = find(place -> clause.equals(place.clause));
        if (after != null && at >= 0) {
            Place place = places.remove(at);
            exact &= after.isEmpty() || indexOf(after) >= 0;
            places.add(indexOf(after) + 1, place);
        }
    }

    private Attribute attribute(String name, ColumnDefinition definition, boolean nullable) {
        NativeType type = collations.completed(definition.type(), before);
        exact &= definition.plain()
                && type.labels().stream().allMatch(label -> label.matches("[^\\x{10000}-\\x{10FFFF}]*"));
        return new Attribute(name, type, nullable, null, false, false, definition.autoIncrement(), false, false);
    }

    private int indexOf(String name) {
        return find(place -> place.attribute.name().equalsIgnoreCase(name));
    }

    private int find(Predicate<Place> test) {
        return IntStream.range(0, places.size())
                .filter(i -> test.test(places.get(i)))
                .findFirst()
                .orElse(-1);
    }
}
