package dev.spoor.source.dstime;

import java.sql.SQLException;
import java.util.List;

/** A kind of database that has markers. It is found as a service, by the start of the URL. */
public interface MarkerDialect {

    /** Such as {@code jdbc:postgresql:}. */
    List<String> protocols();

    /** Changes nothing yet. */
    MarkerStore connect(DstimeOptions options) throws SQLException;
}
