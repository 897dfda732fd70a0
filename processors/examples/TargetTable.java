import com.datamirror.ts.target.publication.userexit.DataRecordIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An event's table, through the shared connection. SoftDelete and RunningTotals need this file beside them. */
final class TargetTable {
    private final ReplicationEventIF event;

    TargetTable(ReplicationEventIF event) {
        this.event = event;
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Quoted, with its schema. */
    String name() {
        return nameWith("");
    }

    String nameWith(String suffix) {
        return quote(event.getTablePath()) + "." + quote(event.getTableName() + suffix);
    }

    /** Runs a statement that ends in "where" or "and" on the row that has this image's key. */
    List<String> runOnRow(String sql, DataRecordIF image) throws SQLException, UserExitException {
        Map<String, String> key = new LinkedHashMap<>();
        for (int column = 1; column <= image.getColumnCount(); column++) {
            if (image.isKey(column)) {
                // The log leaves a very long key out of the new row, if it has not changed.
                DataRecordIF known = image.isDataAvailable(column) ? image : event.getBeforeData();
                key.put(quote(image.getColumnName(column)) + " = ?", known.getString(column));
            }
        }
        if (key.isEmpty()) {
            throw new UserExitException(event.getTableName() + " has no key. Give it a primary key.");
        }
        return run(sql + " " + String.join(" and ", key.keySet()), key.values().toArray(new String[0]));
    }

    /** Runs a statement that has a "where" on this sink's rows, which are all unless it has an origin. */
    List<String> runOnAll(String sql) throws SQLException {
        Map<String, String> origin = event.getOrigin();
        StringBuilder confined = new StringBuilder(sql);
        origin.keySet().forEach(column -> confined.append(" and " + quote(column) + " = ?"));
        return run(confined.toString(), origin.values().toArray(new String[0]));
    }

    /** Runs a statement, and gives its first row, if it has one. The server reads each value as the type it needs. */
    List<String> run(String sql, String... values) throws SQLException {
        try (PreparedStatement statement = event.getSharedConnection().prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i], Types.OTHER);
            }
            List<String> row = new ArrayList<>();
            ResultSet rows = statement.execute() ? statement.getResultSet() : null;
            if (rows != null && rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    row.add(rows.getString(column));
                }
            }
            return row;
        }
    }
}
