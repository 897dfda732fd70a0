package dev.spoor.verify;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.sink.Mirror;
import dev.spoor.sink.Sink;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Looks at a sink that may be running elsewhere. Each look ends its transaction, so no lock holds that writer up. */
record Onlooker(String name, Sink sink, Mirror mirror) implements Mirror {
    Bookmark bookmark() {
        return ended(sink.peek());
    }

    @Override
    public Replica describe(Table table) {
        return ended(mirror.describe(table));
    }

    @Override
    public void read(Table table, Map<Integer, Set<String>> among, Consumer<Row> rows) {
        mirror.read(table, among, rows);
        sink.rollback();
    }

    @Override
    public boolean isInUse() {
        return ended(mirror.isInUse());
    }

    private <T> T ended(T seen) {
        sink.rollback();
        return seen;
    }
}
