package dev.spoor.source.mysql;

import dev.spoor.change.SpoorException;
import dev.spoor.source.mysql.binlog.Location;
import dev.spoor.source.mysql.statement.Name;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tables whose changes are wanted, and whether the log still agrees with the catalog about them. */
final class Carried {
    private final Access access;
    private final SourceCatalog catalog;
    private final Set<String> ids;
    private final Map<String, String> distrusted;

    /** The catalog was found the same when the log ended here, so DDL before that tells nothing new of it. */
    private Location confirmedAt;

    Carried(
            Access access,
            SourceCatalog catalog,
            Location readAt,
            Collection<String> ids,
            Map<String, String> distrusted) {
        this.access = access;
        this.catalog = catalog;
        this.confirmedAt = readAt;
        this.ids = new HashSet<>(ids);
        this.distrusted = distrusted;
    }

    SourceCatalog catalog() {
        return catalog;
    }

    void add(SourceTable table) {
        ids.add(table.id());
    }

    boolean has(SourceTable table) {
        return ids.contains(table.id());
    }

    /** Ends the attempt if the catalog has changed since it was read, as something in the log at this place suggests. */
    void confirmCatalog(Location place, Collection<Name> names) throws SQLException {
        if (!place.isBefore(confirmedAt)) {
            Location end = access.head().location();
            for (Name name : names) {
                access.awaitDdlOn(name);
            }
            catalog.requireSameIn(access.catalog());
            confirmedAt = end;
        }
    }

    /** Has the next attempt copy the tables again. */
    SpoorException distrust(List<SourceTable> tables, String event) {
        tables.forEach(table -> distrusted.put(table.id(), event));
        return SpoorException.outdated(tables.get(0) + " needs a new copy, since " + event + ".");
    }

    /** What to throw for rows of the table, at this place in the log, that do not have the catalog's shape. */
    SpoorException misfit(SourceTable table, Location place, SpoorException difference) throws SQLException {
        if (place.isBefore(confirmedAt)) {
            List<SourceTable> followers = catalog.followersOf(catalog.lineage().nameOf(table.relation()));
            return distrust(
                    Stream.concat(Stream.of(table), followers.stream())
                            .filter(this::has)
                            .toList(),
                    "the binlog has rows of " + table + " in another form than the catalog");
        }
        // If the catalog is the same, a new copy would only lead here again.
        confirmCatalog(place, List.of());
        return SpoorException.stopped(access.place() + ": " + difference.getMessage());
    }
}
