package dev.spoor.source.postgres;

import dev.spoor.change.SchemaChange;
import dev.spoor.change.TableMark;
import dev.spoor.codec.Output;
import dev.spoor.codec.Packed;
import dev.spoor.codec.TableCodec;
import dev.spoor.postgres.SourceTable;
import dev.spoor.postgres.TableState;
import dev.spoor.postgres.TreeNote;

/**
 * What a bookmark remembers of a table, to notice what the log does not tell: a new shape, a rewrite, a swap, a
 * partition that came or went, or a time outside the publication.
 *
 * @param publication see {@link Publication#version}
 */
record TableNote(TableState state, String publication) {
    static TableNote of(SourceTable source, Publication publication) {
        boolean byRoot = source.publishesRoot();
        TreeNote tree =
                TreeNote.of(source, relation -> !byRoot || relation.equals(source.root()) ? relation.membership() : 0);
        return new TableNote(new TableState(source.table(), TableState.slotsOf(source), tree), publication.version());
    }

    static TableNote parse(TableMark mark) {
        return Packed.read(
                mark.note(), in -> new TableNote(TableState.parse(TableCodec.read(in), in.text()), in.text()));
    }

    TableMark mark() {
        return new TableMark(Packed.of(
                TableCodec.write(state.table(), new Output()).text(state.text()).text(publication)));
    }

    SchemaChange changeTo(SourceTable table, SourceCatalog catalog) {
        return state.changeTo(table, table.table(), catalog.selection(), table.publishesRoot());
    }

    /** If not, someone has changed the publication, and changes may be missing from the log. */
    boolean isPublishedAlikeIn(TableNote now) {
        return publication.equals(now.publication) && state.tree().isCapturedAlikeIn(now.state.tree());
    }
}
