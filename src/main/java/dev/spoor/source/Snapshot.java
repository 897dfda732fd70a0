package dev.spoor.source;

import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import java.util.function.Consumer;

/** The source's tables as they were at one position of its log. */
public interface Snapshot extends AutoCloseable {
    Position position();

    long estimateRows(Table table);

    void read(Table table, Consumer<Row> rows);

    /** From here on the log carries the table's changes. Returns what a bookmark must remember of it. */
    TableMark join(Table table);

    @Override
    void close();
}
