package dev.spoor.filter.script.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The row changes between two statements, in source order. */
public final class RowChangeData extends DBMSData {
    private List<OneRowChange> rowChanges = new ArrayList<>();

    public List<OneRowChange> getRowChanges() {
        return rowChanges;
    }

    public void setRowChanges(List<OneRowChange> changes) {
        rowChanges = Objects.requireNonNull(changes);
    }

    public void appendOneRowChange(OneRowChange change) {
        rowChanges.add(change);
    }
}
