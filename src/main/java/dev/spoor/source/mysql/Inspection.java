package dev.spoor.source.mysql;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Finding;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is to be known of the source before it is read.
 *
 * @param head the log's end just before the catalog was read; null if the log cannot be read
 * @param catalog the tables as they are where the log goes on
 * @param findings about settings, rights and tables. The resumption has the gaps
 */
record Inspection(@Nullable Head head, SourceCatalog catalog, Resumption resumption, List<Finding> findings) {
    static Inspection of(Access access, Map<String, Bookmark> bookmarks, Evidence evidence) throws SQLException {
        // A bookmark of another kind of source has notes that mean nothing here.
        bookmarks.values().stream()
                .map(Bookmark::position)
                .filter(Objects::nonNull)
                .forEach(BinlogPosition::parse);
        Preflight preflight = new Preflight(access);
        Head head = preflight.checkLog();
        SourceCatalog catalog = access.catalog();
        preflight.checkTables(catalog, head, bookmarks.values());
        Resumption resumption = new Resumption(access, catalog, head, bookmarks.values(), evidence);
        return new Inspection(head, resumption.shapes().catalog(), resumption, preflight.findings());
    }

    List<Finding> findingsAndGaps() {
        return Stream.concat(resumption.gaps().stream(), findings.stream()).toList();
    }
}
