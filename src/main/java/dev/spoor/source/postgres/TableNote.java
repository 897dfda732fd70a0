package dev.spoor.source.postgres;

import dev.spoor.change.TableMark;
import dev.spoor.postgres.SourceTable;
import dev.spoor.postgres.TreeNote;
import dev.spoor.source.Shape;

/**
 * What a bookmark remembers of a table, to notice what the log does not tell: a new shape, a rewrite, a swap, a
 * partition that came or went, or a time outside the publication.
 *
 * @param publication see {@link Publication#version}
 */
record TableNote(Shape shape, String publication, TreeNote tree) {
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

    static TableNote of(SourceTable source, Publication publication) {
        boolean byRoot = source.publishesRoot();
        return new TableNote(
                Shape.of(source.table()),
                publication.version(),
                TreeNote.of(source, relation -> !byRoot || relation.equals(source.root()) ? relation.membership() : 0));
    }

    static TableNote parse(TableMark mark) {
        String[] fields = mark.note().split(" ", 4);
        return new TableNote(new Shape(fields[0], fields[1]), fields[2], TreeNote.parse(fields[3]));
    }

    TableMark mark() {
        return new TableMark(String.join(" ", shape.whole(), shape.names(), publication, tree.text()));
    }

    /** Compares this earlier note with the table as it is now. */
    Change changeTo(SourceTable table, SourceCatalog catalog) {
        TableNote now = catalog.noteOn(table);
        if (equals(now)) {
            return Change.NONE;
        }
        if (!shape.equals(now.shape)) {
            boolean noColumnAdded = tree.root().lineage().equals(now.tree.root().lineage());
            return shape.isReorderedIn(now.shape) && noColumnAdded ? Change.NAMES : Change.SHAPE;
        }
        if (tree.hasUntoldRowsIn(table, table.publishesRoot())) {
            return Change.ROWS;
        }
        return publication.equals(now.publication) && tree.isCapturedAlikeIn(now.tree)
                ? Change.HARMLESS
                : Change.PUBLICATION;
    }
}
