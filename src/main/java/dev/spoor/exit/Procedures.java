package dev.spoor.exit;

import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.sink.Procedure;
import dev.spoor.sink.Turn;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored procedures of a sink's database. A call sees every change before it as written. */
public interface Procedures {
    /** See {@link dev.spoor.sink.SharedDatabase#procedure}. */
    Procedure find(String name);

    /** Returns at once, and makes the call in its turn among the writes. */
    void callInTurn(Turn.Call call);

    /** See {@link dev.spoor.sink.SharedDatabase#call}. */
    Map<Integer, @Nullable String> callNow(Turn.Call call);

    /** See {@link dev.spoor.sink.SharedDatabase#read}. */
    Optional<String> read(Table table, Row key, int column);
}
