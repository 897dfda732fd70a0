package dev.spoor.sink.jdbc;

import dev.spoor.change.Alteration;
import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.sink.jdbc.TargetTable.TargetColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dialect's statements that alter a table. They are written, and not run, so that filters can rewrite them. */
public interface Alterations {
    /** Whether each statement commits by itself, and so before the bookmark. */
    default boolean commitEach() {
        return false;
    }

    /**
     * Those that create the user's types that a column needs, or give them their new labels. They commit before all else.
     *
     * @param former the column's type before the change, if it had one
     */
    List<String> provide(ColumnType type, @Nullable ColumnType former) throws SQLException;

    /** The rows get the value, and later inserts do not. */
    List<String> add(TargetTable table, Column column, @Nullable String value) throws SQLException;

    List<String> drop(TargetTable table, TargetColumn column) throws SQLException;

    List<String> rename(TargetTable table, TargetColumn column, String name);

    /** Whether the column takes every value of the type as it is. */
    boolean holds(TargetTable table, TargetColumn column, ColumnType type) throws SQLException;

    /** Whether the column's values stay as Spoor would write them when it gets this type, which is wider. */
    default boolean converts(TargetTable table, TargetColumn column, ColumnType type) throws SQLException {
        return true;
    }

    /**
     * Gives a column, which has its new name by now, the other's type. It allows NULL if the other does.
     *
     * @param keepsValues if false, they all become NULL
     */
    List<String> retype(TargetTable table, TargetColumn column, Column other, boolean keepsValues) throws SQLException;

    /** The column has that name by now. */
    List<String> allowNull(TargetTable table, TargetColumn column, String name);

    /** None if the table has no key or unique constraint on just these columns. */
    List<String> dropKey(TargetTable table, List<String> columns) throws SQLException;

    List<String> addKey(TargetTable table, Alteration.AddKey key) throws SQLException;

    boolean hasKey(TargetTable table, List<String> columns) throws SQLException;

    List<String> rename(TargetTable table, String schema, String name) throws SQLException;

    /**
     * None unless the table is partitioned like the source's. Where a rollback could undo them, they have been tried.
     *
     * @param schema the table's
     * @param copied whether a copy brings the partition's rows, so that those which it has need not stay where they are
     */
    default List<String> repartition(TargetTable table, String schema, Alteration.Partition partition, boolean copied)
            throws SQLException {
        return List.of();
    }

    /** Whether a row, of that origin if there is one, has something in the column that is neither NULL nor this value. */
    boolean hasOtherValues(TargetTable table, Column column, @Nullable String value, @Nullable Origin origin)
            throws SQLException;
}
