package dev.spoor.sink.jdbc.standard;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.sink.jdbc.Dialect;
import dev.spoor.sink.jdbc.JdbcOptions;
import dev.spoor.sink.jdbc.Target;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Any database that has no dialect of its own as a target. */
public final class StandardDialect implements Dialect {
    @Override
    public List<String> protocols() {
        return List.of();
    }

    @Override
    public Target connect(JdbcOptions options) throws SQLException {
        Connection connection = options.database().connect(Map.of());
        try {
            DatabaseMetaData about = connection.getMetaData();
            if (!about.supportsTransactions() || !about.supportsSavepoints()) {
                throw SpoorException.misconfigured(options.place() + ": Spoor cannot write to "
                        + about.getDatabaseProductName() + ", whose driver has no transactions or no savepoints."
                        + " Send the changes there with cdc-each:sql:, which delivers at least once.");
            }
            TargetSession session =
                    new TargetSession(new Sql(connection), options.database().isPool());
            return new StandardTarget(options, session, new Parameters(session));
        } catch (SQLException | RuntimeException failure) {
            try (connection) {
                throw failure;
            }
        }
    }
}
