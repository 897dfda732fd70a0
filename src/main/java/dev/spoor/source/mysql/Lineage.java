package dev.spoor.source.mysql;

import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.ForeignKey;
import dev.spoor.mysql.Relation;
import dev.spoor.mysql.Relations;
import dev.spoor.source.mysql.statement.Name;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The foreign keys by which the engine changes the subscription's tables, with no word in the log. They are followed
 * upwards as far as they go, also through tables that are not in the subscription.
 */
final class Lineage {
    /** Such a foreign key, and the table that has it. */
    record Tie(Relation child, ForeignKey key) {}

    private final Server server;
    private final Map<Name, Relation> relations = new HashMap<>();
    private final Map<Name, List<Tie>> byParent = new HashMap<>();
    private final List<Relation> outside = new ArrayList<>();
    private final Set<Name> unseen = new LinkedHashSet<>();

    Lineage(Sql sql, Server server, Collection<Relation> subscribed) throws SQLException {
        this.server = server;
        subscribed.forEach(relation -> relations.put(nameOf(relation), relation));
        Deque<Relation> children = new ArrayDeque<>(subscribed);
        while (!children.isEmpty()) {
            Relation child = children.remove();
            for (ForeignKey key : actingKeysOf(child)) {
                Name name = parentOf(key);
                byParent.computeIfAbsent(name, any -> new ArrayList<>()).add(new Tie(child, key));
                if (!relations.containsKey(name) && !unseen.contains(name)) {
                    Relation parent = Relations.find(sql, key.parentSchema(), key.parentName());
                    if (parent == null) {
                        unseen.add(name);
                    } else {
                        relations.put(name, parent);
                        outside.add(parent);
                        children.add(parent);
                    }
                }
            }
        }
    }

    /** The parents that are not in the subscription. */
    List<Relation> outside() {
        return outside;
    }

    /** The parents that are gone, or hidden from the user. */
    Set<Name> unseen() {
        return unseen;
    }

    /** The foreign keys that refer to the table. */
    List<Tie> tiesTo(Name parent) {
        return byParent.getOrDefault(server.folded(parent), List.of());
    }

    /** Null if it is unseen. */
    @Nullable
    Relation parentOf(Tie tie) {
        return relations.get(parentOf(tie.key()));
    }

    /** The tables that may change, at any remove, when rows of this one do. */
    Set<Name> followersOf(Name parent) {
        Set<Name> followers = new LinkedHashSet<>();
        Deque<Tie> open = new ArrayDeque<>(tiesTo(parent));
        while (!open.isEmpty()) {
            Name child = nameOf(open.remove().child());
            if (followers.add(child)) {
                open.addAll(tiesTo(child));
            }
        }
        return followers;
    }

    /** Stands for all the foreign keys that lead to the table. The catalog cannot tell since when they are so. */
    String fingerprintOf(Relation table) {
        Set<String> keys = new TreeSet<>();
        Deque<Relation> children = new ArrayDeque<>(List.of(table));
        while (!children.isEmpty()) {
            Relation child = children.remove();
            for (ForeignKey key : actingKeysOf(child)) {
                Relation parent = relations.get(parentOf(key));
                String text = child + " " + key.columns() + " " + parentOf(key) + " " + key.parentColumns() + " "
                        + key.onDelete() + " " + key.onUpdate() + " " + (parent != null);
                if (keys.add(text) && parent != null) {
                    children.add(parent);
                }
            }
        }
        return Integer.toHexString(String.join("\n", keys).hashCode());
    }

    Name nameOf(Relation relation) {
        return server.folded(new Name(relation.schema(), relation.name()));
    }

    private Name parentOf(ForeignKey key) {
        return server.folded(new Name(key.parentSchema(), key.parentName()));
    }

    private static List<ForeignKey> actingKeysOf(Relation relation) {
        return relation.foreignKeys().stream()
                .filter(key -> key.onDelete() != ForeignKey.Action.NONE || key.onUpdate() != ForeignKey.Action.NONE)
                .toList();
    }
}
