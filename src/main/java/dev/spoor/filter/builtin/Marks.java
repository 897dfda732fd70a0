package dev.spoor.filter.builtin;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.change.RowChange.Operation;
import dev.spoor.filter.FilterNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns that {@code datamark} adds, and their values. */
final class Marks {
    private static final int LONGEST_MARK = 50;
    private static final ColumnType TYPE =
            ColumnType.builtIn(LogicalType.TEXT, "character varying(" + LONGEST_MARK + ")");
    private static final ColumnType TIME =
            ColumnType.builtIn(LogicalType.TIMESTAMP_WITH_ZONE, "timestamp with time zone");

    private final List<Operation> marked;
    private final List<String> letters;
    private final boolean hasType;
    private final boolean hasTime;
    private final List<Column> columns = new ArrayList<>();
    private final Row absent;
    private final Row nulls;
    private final Map<Operation, Row> latest = new EnumMap<>(Operation.class);
    private Instant latestTime = Instant.MIN;

    Marks(Options options) {
        marked = options
                .choices(
                        "dmltype", options.text("dmltype").orElse("insert,update,delete"), "INSERT", "UPDATE", "DELETE")
                .stream()
                .map(Operation::valueOf)
                .distinct()
                .sorted()
                .toList();
        letters = FilterNames.split(options.text("modtypeval").orElse("I,U,D"));
        if (letters.size() != 3
                || Set.copyOf(letters).size() != 3
                || letters.stream().anyMatch(mark -> mark.length() > LONGEST_MARK)) {
            throw options.wrong("modtypeval needs three different marks of up to " + LONGEST_MARK
                    + " characters, for insert, update and delete. Write, for example, modtypeval=I,U,D.");
        }
        List<String> wanted = options.choices(
                "markcolumn", options.text("markcolumn").orElse("modtype,modtime"), "modtype", "modtime");
        hasType = wanted.contains("modtype");
        hasTime = wanted.contains("modtime");
        if (hasType) {
            Column.Mark mark = new Column.Mark(covers(Operation.DELETE) ? letterOf(Operation.DELETE) : null, true);
            columns.add(new Column(options.text("modtypename").orElse("mod_type"), TYPE, true, null, mark));
        }
        if (hasTime) {
            columns.add(new Column(
                    options.text("modtimename").orElse("mod_time"), TIME, true, null, new Column.Mark(null, true)));
        }
        nulls = Row.of(new String[columns.size()]);
        absent = nulls.only(new boolean[columns.size()]);
    }

    List<Column> columns() {
        return columns;
    }

    /** Whether changes of this kind are marked. */
    boolean covers(Operation operation) {
        return marked.contains(operation);
    }

    /** Whether a deleted row can be told from a live one. */
    boolean tellsDeleted() {
        return hasType;
    }

    Row absent() {
        return absent;
    }

    /** NULLs for a kind of change that is not marked. */
    Row of(Operation operation, Instant commitTime) {
        if (!commitTime.equals(latestTime)) {
            latest.clear();
            latestTime = commitTime;
        }
        return latest.computeIfAbsent(operation, this::valuesOf);
    }

    private Row valuesOf(Operation operation) {
        if (!covers(operation)) {
            return nulls;
        }
        Row.Builder values = new Row.Builder(columns.size());
        if (hasType) {
            values.add(letterOf(operation));
        }
        if (hasTime) {
            values.add(ValueText.stored(latestTime));
        }
        return values.build();
    }

    private String letterOf(Operation operation) {
        return switch (operation) {
            case INSERT -> letters.get(0);
            case UPDATE -> letters.get(1);
            case DELETE -> letters.get(2);
        };
    }

    @Override
    public String toString() {
        return marked + " as " + letters;
    }
}
