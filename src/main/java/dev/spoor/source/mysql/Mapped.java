package dev.spoor.source.mysql;

import dev.spoor.source.mysql.row.Charsets;
import dev.spoor.source.mysql.row.RowLayout;
import dev.spoor.source.mysql.row.TableMap;
import dev.spoor.source.mysql.statement.Name;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a table id in the log stands for, until the next table map for that id. */
final class Mapped {
    private final byte[] body;
    private final TableMap map;
    private final @Nullable SourceTable table;
    private final boolean unknown;
    private final boolean spoorsOwn;
    private @Nullable RowLayout layout;

    Mapped(byte[] body, Server server, SourceCatalog catalog) {
        this.body = body;
        this.map = TableMap.parse(body, server.flavor());
        this.table = catalog.decoded(name());
        this.unknown = table == null && catalog.matches(name());
        this.spoorsOwn = SourceCatalog.isSpoorsOwn(name());
    }

    boolean isFrom(byte[] other) {
        return Arrays.equals(body, other);
    }

    Name name() {
        return new Name(map.database(), map.name());
    }

    /** Null if it is neither in the subscription nor a parent of a table that is. */
    @Nullable
    SourceTable table() {
        return table;
    }

    /** Whether the patterns match it, though the catalog does not have it. */
    boolean isUnknown() {
        return unknown;
    }

    boolean isSpoorsOwn() {
        return spoorsOwn;
    }

    /** Fails if the log has the table in another shape than the catalog. */
    RowLayout layout(SourceTable known, Charsets charsets) {
        if (layout == null) {
            layout = RowLayout.of(map, known.relation(), known.table(), charsets);
        }
        return layout;
    }
}
