package dev.spoor.source.dstime.iris;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.source.dstime.Claim;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.Marker;
import dev.spoor.source.dstime.Scan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One table's pending rows, from their claim to their acknowledgement, for as long as a session lasts. */
final class ConsumedTable {
    private static final String ROLL_CALL = "||roll call";

    private final IrisTable table;
    private final Functions functions;
    private final Notes notes;
    private final RowReader reader;
    private final Witnesses witnesses;
    private final RollCall rollCall;

    /** The claims that were read and are not acknowledged, by id. */
    private final Map<String, String> underWay = new HashMap<>();

    ConsumedTable(DstimeOptions options, Session session, IrisTable table) throws SQLException {
        this.table = table;
        functions = new Functions(session);
        notes = new Notes(functions, table.className());
        reader = new RowReader(session, table, options.place());
        witnesses = new Witnesses(notes, reader);
        rollCall = new RollCall(options, notes, table);
    }

    Witnesses witnesses() {
        return witnesses;
    }

    /** A busy row is left to the scans. Nothing is locked while the route takes its time. */
    void copy(Consumer<Row> rows) throws SQLException {
        rollCall.copyBegins();
        reader.allIds(ids -> {
            RowLocks locks = new RowLocks(functions, table.className(), ids, true);
            Map<String, Row> found = reader.rows(locks.held());
            locks.release();
            if (!locks.busy().isEmpty()) {
                functions.call("makePending", table.className(), locks.busy());
            }
            rollCall.noteCopied(ids);
            found.values().forEach(rows);
        });
    }

    /** Takes a roll call further, and counts it as a busy row until it is over. The scan lists pending rows when asked. */
    Scan scan() throws SQLException {
        Set<String> awaited = new HashSet<>(rollCall.proceed() ? Set.of() : Set.of(ROLL_CALL));
        return new Scan() {
            private String after = "";
            private boolean more = true;

            @Override
            public @Nullable Claim next() throws SQLException {
                if (awaited.remove(ROLL_CALL)) {
                    return new PendingRows(Map.of(), Set.of(ROLL_CALL));
                }
                while (more) {
                    Map<String, String> page = notes.list(Notes.PENDING, after, RowReader.MOST_IDS);
                    more = page.size() == RowReader.MOST_IDS;
                    page.keySet().forEach(id -> after = id);
                    page.entrySet().removeIf(claim -> claim.getValue().equals(underWay.get(claim.getKey())));
                    if (!page.isEmpty()) {
                        return new PendingRows(page, Set.of());
                    }
                }
                return null;
            }
        };
    }

    private final class PendingRows implements Claim {
        private final Map<String, String> claims;
        private final Set<String> busy;
        private @Nullable RowLocks locks;
        private Set<String> present = Set.of();

        PendingRows(Map<String, String> claims, Set<String> busy) {
            this.claims = new LinkedHashMap<>(claims);
            this.busy = new HashSet<>(busy);
        }

        @Override
        public Table table() {
            return table.table();
        }

        @Override
        public Set<String> lock() throws SQLException {
            locks = new RowLocks(functions, table.className(), claims.keySet(), true);
            busy.addAll(locks.busy());
            claims.keySet().removeAll(busy);
            return busy;
        }

        @Override
        public void read(Rows rows) throws SQLException {
            Map<String, Row> found = reader.rows(claims.keySet());
            present = Set.copyOf(found.keySet());
            Map<String, Integer> codes = new LinkedHashMap<>();
            claims.forEach((id, claim) -> codes.put(id, Notes.codeOf(claim)));
            table.tell(rows, codes, found);
        }

        @Override
        public void unlock() throws SQLException {
            requireNonNull(locks).release();
            underWay.putAll(claims);
            for (Map.Entry<String, String> claim : claims.entrySet()) {
                if (present.contains(claim.getKey())) {
                    witnesses.sawPresent(claim.getKey());
                } else if (Notes.codeOf(claim.getValue()) == Marker.DELETE) {
                    witnesses.sawDeleted(claim.getKey());
                }
            }
        }

        @Override
        public void acknowledge() throws SQLException {
            List<String> pairs = new ArrayList<>();
            claims.forEach((id, claim) -> pairs.addAll(List.of(id, claim)));
            functions.call("acknowledge", table.className(), pairs);
            claims.forEach(underWay::remove);
        }
    }
}
