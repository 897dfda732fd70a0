package dev.spoor.source.mysql.statement;

import dev.spoor.change.Alteration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that DDL does to a table. */
public sealed interface Edit {
    Name table();

    /** With an empty name, all tables of the database. */
    record Drop(Name table) implements Edit {}

    /** It gets another name. */
    record Rename(Name table, Name to) implements Edit {}

    /** Its rows or its columns may change in a way that is not told. */
    record Rewrite(Name table) implements Edit {}

    /** Some of its rows go to another table, as a partition does. */
    record Spill(Name table, Name to) implements Edit {}

    /** It gets new, empty partitions. What it is partitioned by is not told. */
    record Partitions(Name table, List<Alteration.Partition> added) implements Edit {}

    /** The clauses all go by the names that the columns had before the statement, except for AFTER. */
    record Columns(Name table, List<Clause> clauses) implements Edit {}

    /**
     * ADD, DROP, CHANGE, MODIFY or RENAME of one column.
     *
     * @param from null if the column is added
     * @param to null if it is dropped
     * @param definition null if it stays as it is
     * @param after the column that it is to follow: empty for FIRST, and null if none is named
     * @param optional whether it has IF EXISTS or IF NOT EXISTS
     */
    record Clause(
            @Nullable String from,
            @Nullable String to,
            @Nullable ColumnDefinition definition,
            @Nullable String after,
            boolean optional) {}
}
