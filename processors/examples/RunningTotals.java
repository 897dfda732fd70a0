import com.datamirror.ts.target.publication.userexit.DataRecordIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps the sum of one column for each value of another. With the parameter "customer,amount", the table orders gets
 * orders_totals(name, total, row_count), where name is the customer. Rows without a customer are not counted.
 *
 * <p>It reads each row from the target, before and after the write. So the source need not log old values, and what a
 * later exit skips or edits is counted as it is stored. Each table's instance gathers differences, and the subscription's
 * has them written just before the target commits: many updates of one row in one transaction would be slow.
 */
public class RunningTotals implements UserExitIF, SubscriptionUserExitIF {
    private static final int MOST_GATHERED = 10_000;

    private record Difference(BigDecimal total, long rows) {
        Difference plus(Difference other) {
            return new Difference(total.add(other.total), rows + other.rows);
        }
    }

    /** Only the subscription's instance has any. */
    private final List<RunningTotals> tables = new ArrayList<>();

    private final Map<String, Difference> gathered = new TreeMap<>();
    private String name;
    private String amount;
    private TargetTable table;
    private List<String> oldRow = List.of();

    @Override
    public void init(SubscriptionEventPublisherIF publisher) {
        publisher.subscribeEvent(SubscriptionEventTypes.BEFORE_PHYSICAL_COMMIT_EVENT);
        publisher.setUserExitSubscriptionContext(this);
    }

    @Override
    public boolean processSubscriptionEvent(SubscriptionEventIF event) throws UserExitException {
        try {
            for (RunningTotals each : tables) {
                each.write();
            }
            return true;
        } catch (SQLException e) {
            throw new UserExitException(e);
        }
    }

    @Override
    public void init(ReplicationEventPublisherIF publisher) throws UserExitException {
        if (!(publisher.getUserExitSubscriptionContext() instanceof RunningTotals subscription)) {
            throw new UserExitException("RunningTotals needs both levels. Take the option level away");
        }
        subscription.tables.add(this);
        String[] columns = publisher.getParameter().split(",");
        if (columns.length != 2) {
            throw new UserExitException("Name the column to group by and the one to add up: parameter=customer,amount");
        }
        name = TargetTable.quote(columns[0].strip());
        amount = "coalesce(" + TargetTable.quote(columns[1].strip()) + ", 0)::numeric";
    }

    @Override
    public boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException {
        if (event.getJournalHeader().getEntryType().equals("RR")) {
            return true; // A copy's rows are added up at its end, in one statement.
        }
        try {
            if (!event.getOrigin().isEmpty()) {
                throw new UserExitException("RunningTotals counts whole tables, so it cannot share one through origin");
            }
            if (table == null) {
                table = new TargetTable(event);
                createTotals();
            }
            switch (event.getEventType()) {
                // An insert may overwrite a row, as with conflicts=sourceWins.
                case ReplicationEventTypes.BEFORE_INSERT_EVENT -> oldRow = read(event, event.getData());
                case ReplicationEventTypes.BEFORE_UPDATE_EVENT, ReplicationEventTypes.BEFORE_DELETE_EVENT ->
                    oldRow = read(event, event.getBeforeData());
                case ReplicationEventTypes.AFTER_INSERT_EVENT, ReplicationEventTypes.AFTER_UPDATE_EVENT ->
                    gather(read(event, event.getData()));
                case ReplicationEventTypes.AFTER_DELETE_EVENT -> gather(List.of());
                case ReplicationEventTypes.AFTER_TRUNCATE_EVENT, ReplicationEventTypes.AFTER_REFRESH_EVENT -> recount();
                default -> {}
            }
            return true;
        } catch (SQLException e) {
            throw new UserExitException(e);
        }
    }

    private void createTotals() throws SQLException {
        if (table.run("select to_regclass(?)", totals()).get(0) == null) {
            table.run("create table " + totals()
                    + " (name text primary key, total numeric not null, row_count bigint not null)");
            recount();
        }
    }

    /** The row's name and amount; nothing if the target does not have it, or it is not counted. */
    private List<String> read(ReplicationEventIF event, DataRecordIF image) throws SQLException, UserExitException {
        return new TargetTable(event).runOnRow("select " + name + "::text, " + amount + counted() + " and", image);
    }

    private void gather(List<String> newRow) throws SQLException {
        if (newRow.equals(oldRow)) {
            return;
        }
        if (!oldRow.isEmpty()) {
            gathered.merge(oldRow.get(0), new Difference(new BigDecimal(oldRow.get(1)).negate(), -1), Difference::plus);
        }
        if (!newRow.isEmpty()) {
            gathered.merge(newRow.get(0), new Difference(new BigDecimal(newRow.get(1)), 1), Difference::plus);
        }
        if (gathered.size() >= MOST_GATHERED) {
            write();
        }
    }

    private void write() throws SQLException {
        for (Map.Entry<String, Difference> entry : gathered.entrySet()) {
            String add = "insert into " + totals() + " as t values (?, ?, ?) on conflict (name) do update"
                    + " set total = t.total + excluded.total, row_count = t.row_count + excluded.row_count returning row_count";
            Difference difference = entry.getValue();
            if (table.run(add, entry.getKey(), difference.total().toString(), Long.toString(difference.rows()))
                    .contains("0")) {
                table.run("delete from " + totals() + " where name = ?", entry.getKey());
            }
        }
        gathered.clear();
    }

    private void recount() throws SQLException {
        gathered.clear();
        table.run("delete from " + totals());
        table.run("insert into " + totals() + " select " + name + "::text, sum(" + amount + "), count(*)" + counted()
                + " group by 1");
    }

    private String counted() {
        return " from " + table.name() + " where " + name + " is not null";
    }

    private String totals() {
        return table.nameWith("_totals");
    }

    @Override
    public void finish() {}
}
