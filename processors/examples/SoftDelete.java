import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventTypes;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import java.sql.SQLException;

/**
 * Keeps the rows that the source deletes or truncates, and flags them in a boolean column that only the target has. A
 * flagged row gives way when the source uses its key again. The parameter names the column; the default is "deleted".
 */
public class SoftDelete implements UserExitIF {
    private String column;
    private boolean prepared;
    private boolean anyFlagged;

    @Override
    public void init(ReplicationEventPublisherIF publisher) {
        column = publisher.getParameter().isEmpty() ? "deleted" : publisher.getParameter();
        publisher.subscribeEvent(ReplicationEventTypes.BEFORE_REFRESH_EVENT
                | ReplicationEventTypes.BEFORE_TRUNCATE_EVENT
                | ReplicationEventTypes.BEFORE_INSERT_EVENT
                | ReplicationEventTypes.BEFORE_UPDATE_EVENT
                | ReplicationEventTypes.BEFORE_DELETE_EVENT);
    }

    @Override
    public boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException {
        TargetTable table = new TargetTable(event);
        String flag = TargetTable.quote(column);
        try {
            if (!prepared) {
                prepare(table, flag);
            }
            switch (event.getEventType()) {
                case ReplicationEventTypes.BEFORE_DELETE_EVENT ->
                    table.runOnRow("update " + table.name() + " set " + flag + " = true where", event.getBeforeData());
                case ReplicationEventTypes.BEFORE_TRUNCATE_EVENT ->
                    table.runOnAll(
                            "update " + table.name() + " set " + flag + " = true where " + flag + " is not true");
                default -> {
                    // Without a statement here, Spoor keeps writing in batches.
                    if (anyFlagged && event.getData() != null) {
                        table.runOnRow("delete from " + table.name() + " where " + flag + " and", event.getData());
                    }
                    return true;
                }
            }
            anyFlagged = true;
            return false;
        } catch (SQLException e) {
            throw new UserExitException(e);
        }
    }

    private void prepare(TargetTable table, String flag) throws SQLException, UserExitException {
        String exists = "select 1 from pg_attribute where attrelid = ?::regclass and attname = ?";
        if (table.run(exists, table.name(), column).isEmpty()) {
            throw new UserExitException("The target has no column for the flag. Run: alter table " + table.name()
                    + " add " + flag + " boolean not null default false");
        }
        anyFlagged = !table.run("select 1 from " + table.name() + " where " + flag + " limit 1")
                .isEmpty();
        prepared = true;
    }

    @Override
    public void finish() {}
}
