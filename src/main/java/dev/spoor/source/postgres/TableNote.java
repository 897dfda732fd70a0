package dev.spoor.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.Column;
import dev.spoor.change.TableMark;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * What a bookmark remembers of a table, to notice what the log does not tell: a new shape, a rewrite, a swap, a
 * partition that came or went, or a time outside the publication.
 *
 * @param shape a hash of its columns, their types and its key
 * @param names a hash of its columns' names in any order, and then one in their order
 * @param publication see {@link Publication#version}
 */
record TableNote(String shape, String names, String publication, List<Part> parts) {
    /** How a table differs from an earlier note. */
    enum Change {
        NONE,
        /** The log tells all about it, as for a truncate; only the note is new. */
        HARMLESS,
        /** Its rows may have changed with no trace in the log. */
        ROWS,
        SHAPE,
        /** Columns have traded names, so that nothing downstream would notice. */
        NAMES,
        /** Someone changed the publication, so changes may be missing from the log. */
        PUBLICATION
    }

    /** The table or one of its partitions: see {@link Relation}. */
    record Part(long oid, String lineage, long file, long columnsVersion, long membership) {
        static Part of(Relation relation, boolean published) {
            return new Part(
                    relation.oid(),
                    relation.lineage(),
                    relation.file(),
                    relation.columnsVersion(),
                    published ? relation.membership() : 0);
        }

        static Part parse(String text) {
            String[] fields = text.split(":", -1);
            return new Part(
                    Long.parseLong(fields[0]),
                    fields[1],
                    Long.parseLong(fields[2]),
                    Long.parseLong(fields[3]),
                    Long.parseLong(fields[4]));
        }

        String text() {
            return oid + ":" + lineage + ":" + file + ":" + columnsVersion + ":" + membership;
        }
    }

    static TableNote of(SourceTable source, Publication publication) {
        StringJoiner shape = new StringJoiner("\0");
        for (Column column : source.table().columns()) {
            shape.add(column.name()).add(column.type().declaration()).add(String.valueOf(column.generatedAs()));
            column.type().definitions().forEach(definition -> shape.add(definition.statement()));
        }
        shape.add(source.table().key().toString());
        List<String> names = source.table().columns().stream().map(Column::name).toList();
        boolean byRoot = source.publishesRoot();
        return new TableNote(
                hash(shape.toString()),
                hash(names.stream().sorted().toList().toString()) + hash(names.toString()),
                publication.version(),
                source.tree().stream()
                        .map(relation -> Part.of(relation, !byRoot || relation.equals(source.root())))
                        .toList());
    }

    static TableNote parse(TableMark mark) {
        String[] fields = mark.note().split(" ", -1);
        return new TableNote(
                fields[0],
                fields[1],
                fields[2],
                Arrays.stream(fields).skip(3).map(Part::parse).toList());
    }

    TableMark mark() {
        StringJoiner text = new StringJoiner(" ").add(shape).add(names).add(publication);
        parts.forEach(part -> text.add(part.text()));
        return new TableMark(text.toString());
    }

    /** Compares this earlier note with the table as it is now. */
    Change changeTo(SourceTable table, SourceCatalog catalog) {
        TableNote now = catalog.noteOn(table);
        if (equals(now)) {
            return Change.NONE;
        }
        if (!shape.equals(now.shape)) {
            return hasTradedNames(now) ? Change.NAMES : Change.SHAPE;
        }
        Map<Long, Part> before = new HashMap<>();
        parts.forEach(part -> before.put(part.oid(), part));
        boolean republished = !publication.equals(now.publication);
        for (int i = 0; i < now.parts.size(); i++) {
            Part part = now.parts.get(i);
            Part earlier = before.remove(part.oid());
            Relation relation = table.tree().get(i);
            // A partition that is published only through its root can be unlogged for a while, and only its file shows
            // that.
            if (i > 0
                    && !relation.partitioned()
                    && table.publishesRoot()
                    && (!relation.logged() || part.file() != (earlier == null ? part.oid() : earlier.file()))) {
                return Change.ROWS;
            }
            if (earlier == null) {
                if (i == 0 || !relation.bornAttached() || !table.publishesRoot()) {
                    return Change.ROWS;
                }
                continue;
            }
            // TRUNCATE and VACUUM FULL change only the file, and most ALTERs only the columns. USING changes both.
            boolean rewritten = earlier.file() != part.file() && earlier.columnsVersion() != part.columnsVersion();
            if (rewritten || !earlier.lineage().equals(part.lineage())) {
                return Change.ROWS;
            }
            republished |= earlier.membership() != part.membership();
        }
        if (!before.isEmpty()) {
            return Change.ROWS;
        }
        return republished ? Change.PUBLICATION : Change.HARMLESS;
    }

    /** The same names in another order, and no column was added. */
    private boolean hasTradedNames(TableNote now) {
        return !names.equals(now.names)
                && names.regionMatches(0, now.names, 0, names.length() / 2)
                && parts.get(0).lineage().equals(now.parts.get(0).lineage());
    }

    private static String hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
