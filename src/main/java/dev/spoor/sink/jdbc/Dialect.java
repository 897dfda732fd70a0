package dev.spoor.sink.jdbc;

import java.sql.SQLException;
import java.util.List;

/** One kind of database as a target. Dialects are found as services. */
public interface Dialect {
    /** The starts of the JDBC URLs that it serves, such as {@code jdbc:postgresql:}. With none, it serves all others. */
    List<String> protocols();

    Target connect(JdbcOptions options) throws SQLException;
}
