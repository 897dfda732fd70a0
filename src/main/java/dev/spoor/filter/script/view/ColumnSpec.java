package dev.spoor.filter.script.view;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Table;
import org.jspecify.annotations.Nullable;

/** The name and type of one place in the rows of a {@link OneRowChange}. */
public final class ColumnSpec {
    /** As a mark, a column that a script adds takes no part in finding the rows of a table without a key. */
    private static final Column ADDED =
            new Column("", ColumnType.builtIn(LogicalType.TEXT, "text"), true, null, new Column.Mark(null));

    /** Null if the script made this column. */
    final @Nullable Table table;

    final int position;
    private Column column;
    private int index;

    public ColumnSpec() {
        table = null;
        position = -1;
        column = ADDED;
    }

    /** The form that scripts know, since the vendors' class is an inner one. */
    public ColumnSpec(OneRowChange outer) {
        this();
    }

    ColumnSpec(Table table, int position) {
        this.table = table;
        this.position = position;
        column = table.columns().get(position);
        index = position + 1;
    }

    public String getName() {
        return column.name();
    }

    public void setName(String name) {
        column = column.named(name);
    }

    /** One of {@link java.sql.Types}. */
    public int getType() {
        return column.type().logical().jdbcCode();
    }

    public void setType(int code) {
        if (code != getType()) {
            change(SqlTypes.ofCode(code), column.nullable());
        }
    }

    public String getTypeDescription() {
        return column.type().declaration();
    }

    public void setTypeDescription(String declaration) {
        if (!getTypeDescription().equals(declaration)) {
            change(SqlTypes.declared(declaration), column.nullable());
        }
    }

    /** The column's position in its table, from 1. */
    public int getIndex() {
        return index;
    }

    public void setIndex(int other) {
        index = other;
    }

    /** The declared length or precision, or 0. */
    public int getLength() {
        return column.type().modifier(0).orElse(0);
    }

    public void setLength(int length) {
        if (length > 0 && length != getLength() && column.type().logical() == LogicalType.TEXT) {
            setTypeDescription("character varying(" + length + ")");
        }
    }

    public boolean isBlob() {
        return column.type().logical() == LogicalType.BINARY;
    }

    public void setBlob(boolean blob) {
        if (blob != isBlob()) {
            setTypeDescription(blob ? "bytea" : "text");
        }
    }

    public boolean isNotNull() {
        return !column.nullable();
    }

    public void setNotNull(boolean notNull) {
        change(column.type(), !notNull);
    }

    public boolean isUnsigned() {
        return false;
    }

    /** Has no effect: values are decoded with their sign already. */
    public void setSigned(boolean signed) {}

    /** Has no effect: values are decoded with their sign already. */
    public void setUnsigned(boolean unsigned) {}

    Column column() {
        return column;
    }

    @SuppressWarnings("ReferenceEquality") // Tables are looked up by identity.
    boolean isOf(Table other) {
        return table == other;
    }

    boolean isEdited() {
        return table == null || !column.equals(table.columns().get(position));
    }

    private void change(ColumnType type, boolean nullable) {
        column = new Column(column.name(), type, nullable, null, column.mark());
    }

    @Override
    public String toString() {
        return getName() + " " + getTypeDescription();
    }
}
