package dev.spoor.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Position;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Attribute;
import dev.spoor.postgres.CopyText;
import dev.spoor.postgres.Quote;
import dev.spoor.source.Snapshot;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The snapshot that a new slot exports: it sees just the commits before the slot's start. */
final class PostgresSnapshot implements Snapshot {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresSnapshot.class);

    /** After a rewrite or a truncate, an older snapshot reads the table as empty. The function sees the latest file. */
    private static final String UNCHANGED = """
            SELECT count(*) = ? AND sum(%s) = ? AND bool_and(relfilenode = coalesce(pg_relation_filenode(oid), 0))
                   AND ?::regclass::oid = ?::oid
              FROM pg_class c WHERE oid = ANY (?::oid[])""".formatted(Attribute.VERSION);

    private final PostgresOptions options;
    private final Sessions sessions;
    private final SourceCatalog catalog;
    private final Decoder decoder;
    private long lsn;
    private String name = "";

    /** The snapshot lasts as long as this connection stays open and silent. */
    private @Nullable Sql exporter;

    private @Nullable Sql reader;

    /** Until it is exported, it stands for the decoder's position, and cannot be read. */
    PostgresSnapshot(PostgresOptions options, Sessions sessions, SourceCatalog catalog, Decoder decoder) {
        this.options = options;
        this.sessions = sessions;
        this.catalog = catalog;
        this.decoder = decoder;
        this.lsn = decoder.position().lsn();
    }

    void exportWithNewSlot() throws SQLException {
        LOG.info(
                "{}: making the slot {}, once the write transactions that are open have ended",
                options.place(),
                options.slotName());
        export(Quote.name(options.slotName()));
        decoder.jumpTo(lsn);
    }

    void exportBesideSlot() throws SQLException {
        export(Slot.temporaryName() + " TEMPORARY");
    }

    private void export(String slot) throws SQLException {
        exporter = sessions.openForReplication(Map.of());
        try (Statement statement = exporter.connection().createStatement();
                ResultSet made = statement.executeQuery(
                        "CREATE_REPLICATION_SLOT " + slot + " LOGICAL pgoutput EXPORT_SNAPSHOT")) {
            made.next();
            lsn = LogPosition.lsn(made.getString("consistent_point"));
            name = made.getString("snapshot_name");
        }
    }

    @Override
    public Position position() {
        return decoder.position().movedTo(lsn);
    }

    @Override
    public long estimateRows(Table table) {
        return sourceOf(table).leaves().stream()
                .mapToLong(Relation::estimatedRows)
                .sum();
    }

    /** Each table has a transaction of its own, so that its lock keeps the application's DDL waiting no longer. */
    @Override
    public void read(Table table, Consumer<Row> rows) {
        SourceTable source = sourceOf(table);
        int[] columns = source.loggedColumns();
        try {
            if (reader == null) {
                reader = sessions.open();
            }
            lock(reader, source);
            CopyOut copy =
                    reader.connection().unwrap(PGConnection.class).getCopyAPI().copyOut(copyOf(source));
            for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
                rows.accept(CopyText.parse(line, columns, table.columns().size()));
            }
            reader.execute("COMMIT");
        } catch (SQLException failure) {
            // An invalid snapshot: the exporter's connection was lost.
            boolean outdated = SourceCatalog.showsOutdated(failure) || "22023".equals(failure.getSQLState());
            throw outdated ? changedMeanwhile(table) : options.database().explain(failure);
        }
    }

    @Override
    public TableMark join(Table table) {
        decoder.carry(table.id());
        return catalog.noteOn(sourceOf(table)).mark();
    }

    @Override
    public void close() {
        if (reader != null) {
            sessions.close(reader);
        }
        if (exporter != null) {
            sessions.close(exporter);
        }
    }

    private void lock(Sql sql, SourceTable source) throws SQLException {
        Relation root = source.root();
        sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET TRANSACTION SNAPSHOT " + Quote.text(name)
                + "; LOCK " + (root.partitioned() ? "" : "ONLY ") + root.quoted() + " IN ACCESS SHARE MODE");
        if (!sql.holds(
                UNCHANGED,
                source.tree().size(),
                source.tree().stream().mapToLong(Relation::columnsVersion).sum(),
                root.quoted(),
                root.oid(),
                source.tree().stream().mapToLong(Relation::oid).toArray())) {
            throw changedMeanwhile(source.table());
        }
    }

    private static String copyOf(SourceTable source) {
        String columns = Quote.names(Arrays.stream(source.loggedColumns())
                .mapToObj(column -> source.attributes().get(column).name())
                .toList());
        String table = source.root().quoted();
        if (source.root().partitioned()) {
            return "COPY (SELECT " + columns + " FROM " + table + ") TO STDOUT";
        }
        return "COPY " + table + (columns.isEmpty() ? "" : " (" + columns + ")") + " TO STDOUT";
    }

    private SourceTable sourceOf(Table table) {
        return requireNonNull(catalog.table(table.id()));
    }

    private static SpoorException changedMeanwhile(Table table) {
        return SpoorException.outdated("The snapshot no longer serves for " + table + ".");
    }
}
