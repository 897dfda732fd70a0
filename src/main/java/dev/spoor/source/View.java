package dev.spoor.source;

import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A source's tables as they are now, read beside the subscription and without its locks. One thread calls it. */
public interface View extends AutoCloseable {
    List<Table> tables();

    /** Gives the rows as a copy would. Fails as outdated if the table has changed its shape since the view was opened. */
    void read(Table table, Consumer<Row> rows);

    /**
     * Gives a test of whether a sink at some position has all that the table has had until now. It is for a subscription
     * that is running, and is asked again and again until it holds.
     */
    Predicate<Position> now(Table table);

    @Override
    void close();
}
