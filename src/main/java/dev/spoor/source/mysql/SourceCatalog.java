package dev.spoor.source.mysql;

import dev.spoor.change.SpoorException;
import dev.spoor.change.TablePatterns;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.ForeignKey;
import dev.spoor.mysql.Relation;
import dev.spoor.mysql.Relations;
import dev.spoor.source.mysql.statement.Name;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The subscription's tables, as the source has them at one moment. */
final class SourceCatalog {
    private final Server server;
    private final TablePatterns patterns;
    private final Map<Name, SourceTable> byName = new LinkedHashMap<>();
    private final Map<String, SourceTable> byId = new HashMap<>();

    SourceCatalog(Sql sql, Server server, MySqlOptions options) throws SQLException {
        this.server = server;
        this.patterns = options.tables().withDefault(server.database());
        for (String database : Relations.databases(sql)) {
            if (patterns.reaches(database)) {
                for (Relation relation : Relations.in(sql, database, name -> matches(new Name(database, name)))) {
                    boolean inDefault = server.folded(database).equals(server.folded(server.database()));
                    SourceTable table = new SourceTable(relation, relation.table(inDefault));
                    byName.put(folded(new Name(database, relation.name())), table);
                    byId.put(table.id(), table);
                }
            }
        }
    }

    static boolean isSpoorsOwn(Name name) {
        return name.name().startsWith("spoor_") || name.database().startsWith("spoor_");
    }

    TablePatterns patterns() {
        return patterns;
    }

    List<SourceTable> tables() {
        return List.copyOf(byName.values());
    }

    List<Relation> relations() {
        return byName.values().stream().map(SourceTable::relation).toList();
    }

    @Nullable
    SourceTable table(String id) {
        return byId.get(id);
    }

    @Nullable
    SourceTable table(Name name) {
        return byName.get(folded(name));
    }

    List<SourceTable> tablesIn(String database) {
        return byName.values().stream()
                .filter(table -> server.folded(table.table().schema()).equals(server.folded(database)))
                .toList();
    }

    /** The tables that follow when rows of this one are deleted or get another key. */
    List<SourceTable> followersOf(Name parent) {
        return byName.values().stream()
                .filter(table -> table.actingKeys().stream()
                        .anyMatch(key -> folded(parentOf(key)).equals(folded(parent))))
                .toList();
    }

    static Name parentOf(ForeignKey key) {
        return new Name(key.parentSchema(), key.parentName());
    }

    /** Whether a table of this name would be in the subscription. */
    boolean matches(Name name) {
        return !isSpoorsOwn(name)
                && (patterns.matches(name.database(), name.name())
                        || patterns.matches(server.folded(name.database()), server.folded(name.name())));
    }

    /** Ends the attempt if a later reading differs. The next one sorts it out. */
    void requireSameIn(SourceCatalog later) {
        for (SourceTable table : later.tables()) {
            SourceTable known = table(table.id());
            if (known == null || !known.isLike(table)) {
                throw SpoorException.outdated("The table " + table + (known == null ? " is new." : " has changed."));
            }
        }
        for (SourceTable table : tables()) {
            if (later.table(table.id()) == null) {
                throw SpoorException.outdated("The table " + table + " is gone.");
            }
        }
    }

    private Name folded(Name name) {
        return new Name(server.folded(name.database()), server.folded(name.name()));
    }
}
