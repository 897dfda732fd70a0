package dev.spoor.postgres;

import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One table of the subscription, with the relations that hold its rows.
 *
 * @param tree the table itself, and after it all its partitions
 * @param unidentified those of them whose changes the log could not name a row for
 */
public record SourceTable(Table table, List<Attribute> attributes, List<Relation> tree, List<Relation> unidentified) {

    /** From this version on, updates fail on a published table whose identity has a generated column. */
    private static final int FIRST_TO_REFUSE_GENERATED_IDENTITY = 18;

    static SourceTable of(
            List<Relation> tree,
            boolean inDefaultSchema,
            List<Attribute> attributes,
            Map<Long, List<UniqueIndex>> indexes,
            int serverVersion) {
        Relation root = tree.get(0);
        List<String> names = attributes.stream().map(Attribute::name).toList();
        List<String> logged = attributes.stream()
                .filter(attribute -> !attribute.column().isGenerated())
                .map(Attribute::name)
                .toList();
        List<String> key = identityOf(root, indexes);
        if (!logged.containsAll(key)) {
            key = List.of();
        }
        List<KeyConstraint> constraints = new ArrayList<>();
        for (UniqueIndex index : indexes.getOrDefault(root.oid(), List.of())) {
            if (index.primary() || index.replicaIdentity()) {
                constraints.add(
                        new KeyConstraint(positions(names, index.columns()), index.primary(), index.deferrable()));
            }
        }
        List<Relation> unidentified = new ArrayList<>();
        for (Relation relation : tree) {
            boolean namesKey = !key.isEmpty()
                    && relation.replicaIdentity() != 'n'
                    && identityOf(relation, indexes).containsAll(key);
            boolean usable = relation.replicaIdentity() == 'f'
                    ? serverVersion < FIRST_TO_REFUSE_GENERATED_IDENTITY || logged.size() == names.size()
                    : namesKey;
            if (!relation.partitioned() && !usable) {
                unidentified.add(relation);
            }
        }
        Table table = new Table(
                root.quoted(),
                root.schema(),
                root.name(),
                inDefaultSchema,
                attributes.stream().map(Attribute::column).toList(),
                positions(names, key),
                constraints);
        boolean full = tree.stream().allMatch(relation -> relation.partitioned() || relation.replicaIdentity() == 'f');
        return new SourceTable(
                table.logging(full ? Table.OldValues.ALL : Table.OldValues.KEY), attributes, tree, unidentified);
    }

    public Relation root() {
        return tree.get(0);
    }

    public List<Relation> leaves() {
        return tree.stream().filter(relation -> !relation.partitioned()).toList();
    }

    public long estimatedRows() {
        return leaves().stream().mapToLong(Relation::estimatedRows).sum();
    }

    /**
     * What the publication must list. A partitioned table passes its primary key on to new partitions, but no other
     * replica identity; so without one its partitions are published one by one, each once it is known to be safe.
     */
    public List<Relation> published() {
        return publishesRoot() ? List.of(root()) : leaves();
    }

    public boolean publishesRoot() {
        return !root().partitioned()
                || table.constraints().stream()
                        .anyMatch(each -> each.primary() && each.columns().equals(table.key()));
    }

    /** The positions of the columns that the log and a copy carry. */
    public int[] loggedColumns() {
        return IntStream.range(0, attributes.size())
                .filter(column -> !attributes.get(column).column().isGenerated())
                .toArray();
    }

    /** A deferrable key is no identity: within a transaction, two rows may share its value. */
    private static List<String> identityOf(Relation relation, Map<Long, List<UniqueIndex>> indexes) {
        return indexes.getOrDefault(relation.oid(), List.of()).stream()
                .filter(index -> relation.replicaIdentity() == 'i' ? index.replicaIdentity() : index.primary())
                .filter(index -> !index.deferrable())
                .findFirst()
                .map(UniqueIndex::columns)
                .orElse(List.of());
    }

    private static List<Integer> positions(List<String> names, List<String> wanted) {
        return wanted.stream().map(names::indexOf).toList();
    }
}
