package dev.spoor.exit;

import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.sink.Mirror;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A sink's tables, with what its exits may have done to them. */
record ExitMirror(Mirror mirror, Exits exits, ExitTables tables) implements Mirror {
    @Override
    public Replica describe(Table table) {
        Replica replica = mirror.describe(table);
        for (ExitStep step : exits.steps()) {
            replica = tables.find(step, table) == null ? replica : replica.with(step.leeway());
        }
        return replica;
    }

    @Override
    public void read(Table table, Map<Integer, Set<String>> among, Consumer<Row> rows) {
        mirror.read(table, among, rows);
    }

    @Override
    public boolean isInUse() {
        return mirror.isInUse();
    }
}
