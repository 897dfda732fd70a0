package dev.spoor.change;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table has a new shape or a new name. It comes in the first batch of an attempt, between the table's last change in the
 * old shape and its first in the new.
 *
 * @param origins one for each column of the table
 * @param needsCopy whether the rows have changed in a way that it does not tell, so that a new copy follows
 * @param text the source's own statement, or the one that a script put in its place; else empty
 * @param partitions those that have left it or joined it, in an order in which that can be done
 */
public record SchemaChange(
        Table before,
        Table table,
        List<Origin> origins,
        boolean needsCopy,
        String text,
        Fate fate,
        List<Alteration.Partition> partitions)
        implements Change {

    /**
     * Where a column's values come from.
     *
     * @param column its place in the table as it was, or -1 if it is new
     * @param value what the rows have in a new column
     */
    public record Origin(int column, @Nullable String value) {
        public static Origin kept(int column) {
            return new Origin(column, null);
        }

        public static Origin added(@Nullable String value) {
            return new Origin(-1, value);
        }

        public boolean isNew() {
            return column < 0;
        }
    }

    /** What a database does about it. */
    public enum Fate {
        /** It is altered alike. */
        FOLLOWED,
        /** It runs the text. */
        REWRITTEN,
        /** It stays as it is, since a step has dropped the change. */
        DROPPED,
        /** The subscription stops until someone else has altered it. */
        AWAITED,
        /** The source only saw rows in another shape, and the former may still come. It adds and widens, and drops nothing. */
        INFERRED,
        /** Likewise, but older rows may have values in a new column. The subscription stops until someone has added that. */
        UNCLEAR,
        /** Nothing. Rows have moved to another table, which is copied; this only tells the filters where they were. */
        ASIDE;

        public boolean isGuessed() {
            return this == INFERRED || this == UNCLEAR;
        }
    }

    public SchemaChange {
        origins = List.copyOf(origins);
        partitions = List.copyOf(partitions);
        if (origins.size() != table.columns().size()) {
            throw new IllegalArgumentException("Each column needs an origin");
        }
    }

    public static SchemaChange of(Table before, Table table, List<Origin> origins) {
        return new SchemaChange(before, table, origins, false, "", Fate.FOLLOWED, List.of());
    }

    /** What exits hear of a new table. It alters nothing, and its text is the statement that would create the table. */
    public static SchemaChange creating(Table table) {
        return byName(table, table).withText(Alteration.creating(table));
    }

    /** Where only the columns' names tell which is which, and nothing what they hold. */
    public static SchemaChange byName(Table before, Table table) {
        return of(
                        before,
                        table,
                        table.columns().stream()
                                .map(column -> Origin.kept(before.indexOf(column.name())))
                                .toList())
                .needingCopy();
    }

    public SchemaChange needingCopy() {
        return new SchemaChange(before, table, origins, true, text, fate, partitions);
    }

    /** For a target that may hold rows which the source no longer has. */
    public SchemaChange keepingRows() {
        return new SchemaChange(
                before.handled(before.handling().keepingRows()),
                table.handled(table.handling().keepingRows()),
                origins,
                needsCopy,
                text,
                fate,
                partitions);
    }

    public SchemaChange withText(String other) {
        return new SchemaChange(before, table, origins, needsCopy, other, fate, partitions);
    }

    public SchemaChange withFate(Fate other) {
        return new SchemaChange(before, table, origins, needsCopy, text, other, partitions);
    }

    public SchemaChange withPartitions(List<Alteration.Partition> others) {
        return new SchemaChange(before, table, origins, needsCopy, text, fate, others);
    }

    /** Has a database run this statement in place of its own. */
    public SchemaChange rewritten(String statement) {
        return withText(statement).withFate(Fate.REWRITTEN);
    }

    /** This and the next change to its table, as one. It has this one's fate, and no text. */
    public SchemaChange then(SchemaChange next) {
        List<Origin> both = next.origins.stream()
                .map(origin -> origin.isNew() ? origin : origins.get(origin.column()))
                .toList();
        return new SchemaChange(
                before,
                next.table,
                both,
                needsCopy || next.needsCopy,
                "",
                fate,
                Stream.concat(partitions.stream(), next.partitions.stream()).toList());
    }

    /** What has changed, in an order in which it can be done. */
    public List<Alteration> alterations() {
        return Stream.concat(new Comparison(this).alterations().stream(), partitions.stream())
                .toList();
    }

    /** The text or, where there is none, one made of the alterations' clauses. */
    public String statement() {
        return text.isEmpty()
                ? alterations().stream()
                        .map(each -> "ALTER TABLE " + Alteration.quoted(before) + " " + each.clause())
                        .collect(Collectors.joining("; "))
                : text;
    }

    /** Whether its alterations leave the values and the keys of the rows as they are, unless a statement says otherwise. */
    public boolean keepsValues() {
        boolean sameKey = table.key().stream()
                .map(column -> origins.get(column).column())
                .toList()
                .equals(before.key());
        return sameKey
                && alterations().stream()
                        .noneMatch(each -> each instanceof Alteration.AddKey
                                || (each instanceof Alteration.Retype retyped
                                        && !Widening.holds(retyped.column().type(), retyped.from()))
                                || (each instanceof Alteration.AddColumn added
                                        && (added.column().isGenerated()
                                                || before.indexOf(added.column().name()) >= 0)));
    }

    /** Whether a sink would notice nothing. */
    public boolean isEmpty() {
        return alterations().isEmpty()
                && table.key().equals(before.key())
                && IntStream.range(0, origins.size())
                        .allMatch(i -> origins.get(i).column() == i);
    }

    /** Shows no values, which a later filter may mask. */
    @Override
    public String toString() {
        return "SchemaChange[" + table + "]";
    }
}
