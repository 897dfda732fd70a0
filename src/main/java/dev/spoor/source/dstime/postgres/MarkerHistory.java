package dev.spoor.source.dstime.postgres;

import dev.spoor.change.Table;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Quote;
import dev.spoor.source.dstime.Claim;
import dev.spoor.source.dstime.Marker;
import dev.spoor.source.dstime.MarkerStore;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Markers that are kept. A bucket is a second, and a marker's id is its exact time, a slash, and its writer. */
record MarkerHistory(Sql sql, MarkerSchema schema, Supplier<Inventory> inventory) implements MarkerStore.Kept {
    private static final String PAGE = """
            SELECT concat(dstime, '/', writer), floor(date_part('epoch', dstime))::bigint, code FROM %s
             WHERE tag = ? AND dstime >= to_timestamp(?) AND dstime < to_timestamp(?) AND dstime > ?::timestamptz
             ORDER BY dstime FETCH FIRST 5000 ROWS WITH TIES""";

    @Override
    public long now() throws SQLException {
        return sql.one("SELECT floor(extract(epoch FROM clock_timestamp()))::bigint", row -> row.getLong(1));
    }

    @Override
    public List<Marker> markers(Table table, long since, long until, @Nullable Marker after) throws SQLException {
        return sql.list(
                PAGE.formatted(schema.markers()),
                row -> new Marker(row.getString(1), row.getLong(2), row.getInt(3), false),
                inventory.get().of(table).tag(),
                since,
                until + 1,
                after == null ? "-infinity" : timeOf(after));
    }

    @Override
    public Claim rowsOf(Table table, List<Marker> markers) {
        String times = markers.stream().map(MarkerHistory::timeOf).collect(Collectors.joining(",", "{", "}"));
        return new MarkedRows(sql, inventory.get().of(table), table, "dstime = ANY (" + Quote.text(times) + ")") {
            @Override
            Set<String> postpone() {
                return markers.stream().map(Marker::id).collect(Collectors.toSet());
            }

            @Override
            public void acknowledge() {
                // They stay.
            }
        };
    }

    private static String timeOf(Marker marker) {
        return marker.id().substring(0, marker.id().indexOf('/'));
    }
}
