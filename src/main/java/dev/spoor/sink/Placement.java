package dev.spoor.sink;

import dev.spoor.change.Column;
import java.util.List;
import java.util.Map;

/**
 * A table as a sink keeps it.
 *
 * @param columns at least those that reach the sink
 * @param origin the column, if there is one, in which the sink writes one value for all its rows, with that value
 * @param appends whether each change adds rows, so that none is ever looked for
 */
public record Placement(List<Column> columns, Map<String, String> origin, boolean appends) {
    public Placement(List<Column> columns) {
        this(columns, Map.of(), false);
    }
}
