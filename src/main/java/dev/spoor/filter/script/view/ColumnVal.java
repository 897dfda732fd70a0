package dev.spoor.filter.script.view;

import dev.spoor.change.Column;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Values;
import org.jspecify.annotations.Nullable;

/** One value of a row. It is decoded when it is read, and keeps its bytes until it is set. */
public final class ColumnVal {
    /** Null if the script made this cell. */
    final @Nullable Cells row;

    final int column;
    private @Nullable Object value;
    private boolean set;

    public ColumnVal() {
        row = null;
        column = -1;
        set = true;
    }

    /** The form that scripts know, since the vendors' class is an inner one. */
    public ColumnVal(OneRowChange outer) {
        this();
    }

    ColumnVal(Cells row, int column) {
        this.row = row;
        this.column = column;
    }

    public @Nullable Object getValue() {
        if (value == null && !set && row != null) {
            String text = row.image.text(column);
            LogicalType type = sourceIn(row).type().logical();
            value = text == null || type == LogicalType.TEXT ? text : Values.decode(type, text);
        }
        return value;
    }

    @SuppressWarnings("ReferenceEquality") // An array that was read and is set again may have been edited.
    public void setValue(@Nullable Object other) {
        if (other != null && other == value && !(other instanceof byte[])) {
            return;
        }
        value = other;
        set = true;
        if (row != null) {
            row.noteEdit();
        }
    }

    public void setValueNull() {
        setValue(null);
    }

    boolean isOfText() {
        return row == null || sourceIn(row).type().logical() == LogicalType.TEXT;
    }

    boolean isSet() {
        return set;
    }

    Column sourceIn(Cells owner) {
        return owner.change.table().columns().get(column);
    }
}
