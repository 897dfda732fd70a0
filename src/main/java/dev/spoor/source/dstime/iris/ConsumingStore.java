package dev.spoor.source.dstime.iris;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Finding;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.source.dstime.Claim;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.MarkedTable;
import dev.spoor.source.dstime.MarkerStore;
import dev.spoor.source.dstime.Scan;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code markers=consume}, through Spoor's functions. One connection holds the lease and the locks, and reads. */
final class ConsumingStore implements MarkerStore, MarkerStore.Consumable {
    private static final int MARKERS_PER_CALL = 10_000;

    private final DstimeOptions options;
    private final Session session;
    private final Functions functions;
    private final Installation installation;
    private final Map<String, ConsumedTable> installed = new LinkedHashMap<>();
    private Map<String, List<String>> readers = Map.of();
    private List<IrisTable> surveyed = List.of();
    private boolean running;
    private boolean usable;

    ConsumingStore(DstimeOptions options, Session session) {
        this.options = options;
        this.session = session;
        functions = new Functions(session);
        installation = new Installation(options, functions);
    }

    /** Without the functions there is nothing to hold or to drop, and the survey says what is missing. */
    @Override
    public void lease() throws SQLException {
        running = true;
        try {
            installation.lease();
            usable = true;
        } catch (SQLException failure) {
            if (Session.codeOf(failure) != Session.NO_SUCH_FUNCTION) {
                throw failure;
            }
        }
    }

    @Override
    public Survey survey() throws SQLException {
        Preflight preflight = new Preflight(session, options);
        List<Finding> findings = new ArrayList<>(preflight.findings());
        Finding lack = functions.check(options.place(), preflight.user());
        usable = lack == null;
        if (lack != null) {
            // The script is too long for a log.
            findings.add(
                    running
                            ? new Finding(lack.place(), lack.problem(), lack.fix() + " 'spoor check --sql' prints how.")
                            : lack);
        }
        surveyed = preflight.tables();
        List<MarkedTable> tables = new ArrayList<>();
        for (IrisTable table : surveyed) {
            findings.addAll(usable ? installation.rivals(table) : List.of());
            tables.add(new MarkedTable(table.table(), table.className(), usable ? installation.token(table) : "", 0));
        }
        return new Survey(options.database().toString(), tables, findings);
    }

    @Override
    public List<Finding> probe() throws SQLException {
        return usable ? new Probes(options, session).ofConsuming(surveyed) : List.of();
    }

    @Override
    public void install() throws SQLException {
        installation.install(surveyed);
        readers = Installation.readers(surveyed);
        for (IrisTable table : surveyed) {
            installed.put(table.quoted(), new ConsumedTable(options, session, table));
        }
        // The witnesses must be older than the copies.
        claimAll();
    }

    @Override
    public List<String> uninstall() throws SQLException {
        return usable ? installation.uninstall() : List.of();
    }

    @Override
    public void copy(Table table, Consumer<Row> rows) throws SQLException {
        requireNonNull(installed.get(table.id())).copy(rows);
    }

    @Override
    public void read(Table table, Consumer<Row> rows) throws SQLException {
        IrisTable known = surveyed.stream()
                .filter(each -> each.quoted().equals(table.id()))
                .findFirst()
                .orElseThrow();
        RowReader reader = new RowReader(session, known, options.place());
        reader.allIds(ids -> reader.rows(ids).values().forEach(rows));
    }

    @Override
    public Backlog backlog(Table table) {
        return new UnseenBacklog(
                surveyed.stream()
                        .map(each -> new Notes(functions, each.className()))
                        .toList(),
                options.delay());
    }

    @Override
    public Consumable consumable() {
        return this;
    }

    @Override
    public Kept kept() {
        throw new IllegalStateException("These markers are consumed");
    }

    @Override
    public Ledger ledger() throws SQLException {
        return installation.ledger();
    }

    @Override
    public void record(Ledger ledger) throws SQLException {
        installation.record(ledger);
    }

    /** Nothing is claimed once the scan has begun, so it ends. */
    @Override
    public Scan scan() throws SQLException {
        Deque<Scan> left = new ArrayDeque<>();
        for (ConsumedTable table : installed.values()) {
            left.add(table.scan());
        }
        // After the roll calls, so that no row becomes a witness while the marker of its insert is still to come.
        claimAll();
        return () -> {
            while (!left.isEmpty()) {
                Claim claim = left.element().next();
                if (claim != null) {
                    return claim;
                }
                left.remove();
            }
            return null;
        };
    }

    @Override
    public void abort() {
        session.abort();
    }

    @Override
    public void close() {
        session.close();
    }

    /** The markers stay on the server, so this takes no memory here, and is far faster than any writer. */
    private void claimAll() throws SQLException {
        for (ConsumedTable table : installed.values()) {
            table.witnesses().look();
        }
        for (Map.Entry<String, List<String>> marked : readers.entrySet()) {
            int claimed;
            do {
                claimed = Integer.parseInt(
                        functions.call("claimMarkers", marked.getKey(), marked.getValue(), MARKERS_PER_CALL));
            } while (claimed == MARKERS_PER_CALL);
        }
        for (ConsumedTable table : installed.values()) {
            table.witnesses().giveVerdict();
        }
    }
}
