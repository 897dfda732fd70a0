package dev.spoor.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spoor.change.Alteration.Partition;
import dev.spoor.change.Alteration.Partition.Name;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table and its partitions at one moment, to notice later what neither the log nor a trigger tells. */
public record TreeNote(List<Part> parts) {

    /**
     * The table or one of its partitions: see {@link Relation}.
     *
     * @param capture changes with whatever captures its changes: its place in a publication, or its triggers
     */
    public record Part(long oid, String lineage, long file, long columnsVersion, long capture, Name name) {
        static Part parse(String text) {
            String[] fields = text.split(":", -1);
            return new Part(
                    Long.parseLong(fields[0]),
                    fields[1],
                    Long.parseLong(fields[2]),
                    Long.parseLong(fields[3]),
                    Long.parseLong(fields[4]),
                    new Name(URLDecoder.decode(fields[5], UTF_8), URLDecoder.decode(fields[6], UTF_8)));
        }

        String text() {
            return oid + ":" + lineage + ":" + file + ":" + columnsVersion + ":" + capture + ":"
                    + URLEncoder.encode(name.schema(), UTF_8) + ":" + URLEncoder.encode(name.name(), UTF_8);
        }

        boolean isAttachedAs(Relation now) {
            return now.lineage().startsWith(lineage.substring(0, lineage.indexOf('.') + 1));
        }
    }

    public static TreeNote of(SourceTable table, ToLongFunction<Relation> capture) {
        return new TreeNote(table.tree().stream()
                .map(each -> new Part(
                        each.oid(),
                        each.lineage(),
                        each.file(),
                        each.columnsVersion(),
                        capture.applyAsLong(each),
                        nameOf(each, table)))
                .toList());
    }

    public static TreeNote parse(String text) {
        return new TreeNote(Arrays.stream(text.split(" ", -1)).map(Part::parse).toList());
    }

    public String text() {
        return parts.stream().map(Part::text).collect(Collectors.joining(" "));
    }

    public Part root() {
        return parts.get(0);
    }

    /**
     * Whether rows may have changed since with no trace: by a rewrite, a swap, or a partition that came or went.
     *
     * @param byRoot whether partitions are captured through their root, new ones included
     */
    public boolean hasUntoldRowsIn(SourceTable now, boolean byRoot) {
        Map<Long, Part> before = byOid();
        for (Relation relation : now.tree()) {
            Part earlier = before.remove(relation.oid());
            boolean isPartition = !relation.equals(now.root());
            // Such a partition can be unlogged for a while, or truncated with no trigger, and only its file shows that.
            if (isPartition
                    && byRoot
                    && !relation.partitioned()
                    && (!relation.logged() || relation.file() != (earlier == null ? relation.oid() : earlier.file()))) {
                return true;
            }
            if (earlier == null ? !(isPartition && byRoot && relation.bornAttached()) : isRemade(earlier, relation)) {
                return true;
            }
        }
        return !before.isEmpty();
    }

    /** The partitions that have left since, and then those that have joined. Parents come before their parts. */
    public List<Partition> partitionsChangedIn(SourceTable now) {
        Map<Long, Part> before = byOid();
        Map<Long, Relation> present = now.tree().stream().collect(Collectors.toMap(Relation::oid, each -> each));
        Set<Long> staying = now.tree().stream()
                .filter(each ->
                        before.containsKey(each.oid()) && before.get(each.oid()).isAttachedAs(each))
                .map(Relation::oid)
                .collect(Collectors.toSet());
        Stream<Partition> left = parts.stream()
                .skip(1)
                .filter(part -> !staying.contains(part.oid))
                .map(part -> Partition.detached(part.name, now.root().partitionKey()));
        Stream<Partition> joined = now.tree().stream()
                .skip(1)
                .filter(each -> !staying.contains(each.oid()))
                .map(each -> attached(each, requireNonNull(present.get(each.parent())), now));
        return Stream.concat(left, joined).toList();
    }

    private static Partition attached(Relation partition, Relation parent, SourceTable table) {
        return new Partition(
                nameOf(partition, table),
                parent.equals(table.root()) ? null : nameOf(parent, table),
                parent.partitionKey(),
                partition.bounds(),
                partition.partitionKey());
    }

    private static Name nameOf(Relation relation, SourceTable table) {
        return new Name(relation.schema().equals(table.root().schema()) ? "" : relation.schema(), relation.name());
    }

    /** As it would be had that many columns been added, and nothing else happened. */
    public TreeNote grownBy(int columns) {
        return new TreeNote(parts.stream()
                .map(part -> {
                    int dot = part.lineage.indexOf('.') + 1;
                    String lineage =
                            part.lineage.substring(0, dot) + (Integer.parseInt(part.lineage.substring(dot)) + columns);
                    return new Part(part.oid, lineage, part.file, part.columnsVersion, part.capture, part.name);
                })
                .toList());
    }

    public boolean has(long relation) {
        return parts.stream().anyMatch(part -> part.oid == relation);
    }

    /** Whether the parts that both have are captured as they were. */
    public boolean isCapturedAlikeIn(TreeNote now) {
        Map<Long, Part> before = byOid();
        return now.parts.stream()
                .allMatch(part -> before.getOrDefault(part.oid(), part).capture() == part.capture());
    }

    /** TRUNCATE and VACUUM FULL change only the file, and most ALTERs only the columns. USING changes both. */
    private static boolean isRemade(Part earlier, Relation now) {
        boolean rewritten = earlier.file() != now.file() && earlier.columnsVersion() != now.columnsVersion();
        return rewritten || !earlier.lineage().equals(now.lineage());
    }

    private Map<Long, Part> byOid() {
        Map<Long, Part> found = new HashMap<>();
        parts.forEach(part -> found.put(part.oid(), part));
        return found;
    }
}
