package dev.spoor.source.dstime.postgres;

import dev.spoor.postgres.Connections;
import dev.spoor.postgres.Sessions;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.MarkerDialect;
import dev.spoor.source.dstime.MarkerStore;
import java.sql.SQLException;
import java.util.List;

/** Markers on PostgreSQL, for those who may not read its log. */
public final class PostgresMarkerDialect implements MarkerDialect {

    @Override
    public List<String> protocols() {
        return List.of(Connections.PROTOCOL);
    }

    @Override
    public MarkerStore connect(DstimeOptions options) throws SQLException {
        Sessions sessions = new Sessions(options.database());
        try {
            return new PostgresMarkerStore(options, sessions);
        } catch (SQLException | RuntimeException failure) {
            sessions.closeAll();
            throw failure;
        }
    }
}
