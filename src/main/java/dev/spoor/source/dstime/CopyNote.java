package dev.spoor.source.dstime;

import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.codec.Output;
import dev.spoor.codec.Packed;
import dev.spoor.codec.TableCodec;
import java.time.Duration;
import java.time.Instant;

/** What a bookmark remembers of a table's last copy, to notice when markers alone no longer keep it right. */
record CopyNote(Table table, String identity, Instant copiedAt, String canary) {
    static CopyNote of(MarkedTable table, Instant copiedAt) {
        return new CopyNote(table.table(), table.identity(), copiedAt, table.canary());
    }

    static CopyNote parse(TableMark mark) {
        return Packed.read(mark.note(), in -> new CopyNote(TableCodec.read(in), in.text(), in.time(), in.text()));
    }

    TableMark mark() {
        return new TableMark(Packed.of(TableCodec.write(table, new Output())
                .text(identity)
                .time(copiedAt)
                .text(canary)));
    }

    /** It needs a copy if markers were lost, or rows have changed without any. */
    SchemaChange changeTo(MarkedTable now, MarkerStore store) {
        return identity.equals(now.identity())
                ? store.changeSince(table, canary, now)
                : SchemaChange.byName(table, now.table());
    }

    boolean isDueToBeReconciled(DstimeOptions options, Instant now) {
        Duration every = options.keep() == null ? Duration.ZERO : options.keep().reconcileEvery();
        return !every.isZero() && !now.isBefore(copiedAt.plus(every));
    }
}
