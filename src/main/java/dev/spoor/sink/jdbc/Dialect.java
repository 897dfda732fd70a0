package dev.spoor.sink.jdbc;

import dev.spoor.jdbc.Database;
import java.sql.SQLException;

/** One kind of database as a target. Dialects are found as services. */
public interface Dialect {
    /** The start of the JDBC URLs that it serves, such as {@code jdbc:postgresql:}. */
    String protocol();

    Target connect(Database database) throws SQLException;
}
