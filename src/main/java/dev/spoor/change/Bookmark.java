package dev.spoor.change;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sink holds durably. It commits with the data that it describes.
 *
 * @param position see {@link Position#stored}; null before the first delivery
 * @param tables by {@link Table#id}
 * @param due the calls that exits are to get after the commit; opaque to the sink
 * @param skips the latest transactions that it has passed over on request, oldest first
 */
public record Bookmark(@Nullable String position, Map<String, TableMark> tables, String due, List<Culprit> skips) {

    private static final int SKIPS_KEPT = 20;

    public static final Bookmark NONE = new Bookmark(null, Map.of());

    public Bookmark {
        tables = Map.copyOf(tables);
        skips = List.copyOf(skips);
    }

    public Bookmark(@Nullable String position, Map<String, TableMark> tables) {
        this(position, tables, "", List.of());
    }

    public Bookmark withDue(String other) {
        return new Bookmark(position, tables, other, skips);
    }

    public Bookmark withTables(Map<String, TableMark> others) {
        return new Bookmark(position, others, due, skips);
    }

    public Bookmark withSkip(Culprit skipped) {
        return new Bookmark(
                position,
                tables,
                due,
                Stream.concat(skips.stream().skip(skips.size() < SKIPS_KEPT ? 0 : 1), Stream.of(skipped))
                        .toList());
    }

    /** Whether the table awaits a refresh that may discard the rows which a filter has kept, unmarked, on purpose. */
    public boolean discardsKeptRowsOf(Table table) {
        TableMark mark = tables.get(table.id());
        return mark != null
                && mark.refresh() == TableMark.Refresh.DELETING
                && table.handling().keepsRows()
                && table.columns().stream()
                        .allMatch(
                                column -> column.mark() == null || column.mark().deleted() == null);
    }

    /** Whether the sink had this table, and needs a new copy of it. */
    public boolean awaitsCopyOf(String tableId) {
        return tables.containsKey(tableId) && !holds(tableId);
    }

    /** Whether the sink has this table as of the position, and so needs its later changes. */
    public boolean holds(String tableId) {
        TableMark mark = tables.get(tableId);
        return mark != null && mark.current();
    }
}
