package dev.spoor.source.dstime.iris;

import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.MarkerDialect;
import dev.spoor.source.dstime.MarkerStore;
import java.sql.SQLException;
import java.util.List;

/** InterSystems IRIS and Caché. */
public final class IrisDialect implements MarkerDialect {
    static final String IRIS = "jdbc:IRIS:";

    @Override
    public List<String> protocols() {
        return List.of(IRIS, "jdbc:Cache:");
    }

    @Override
    public MarkerStore connect(DstimeOptions options) throws SQLException {
        Session session = Session.open(options.database(), false);
        try {
            return options.keepsMarkers()
                    ? new KeepingStore(options, session, Session.open(options.database(), true))
                    : new ConsumingStore(options, session);
        } catch (SQLException failure) {
            session.close();
            throw failure;
        }
    }
}
