package dev.spoor.cli;

import dev.spoor.change.SpoorException;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.postgresql.Driver;

/**
 * A JDBC URL on the command line. No message repeats it, since it may hold a password.
 *
 * @param logScheme of the endpoint that reads this database's log, if there is one
 * @param database the server and the database, as its driver reads them
 */
record JdbcUrl(@Nullable String logScheme, String database) {
    static final String POSTGRES = "cdc-postgres";

    private static final String REST = "//HOST:PORT/DATABASE?user=NAME&password=SECRET";

    static JdbcUrl parse(String option, String url) {
        if (url.startsWith("jdbc:postgresql:")) {
            return postgres(option, url);
        } else if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
            return mySql(option, url);
        } else if (url.matches("(?s)jdbc:\\w+:.+")) {
            return new JdbcUrl(null, url);
        }
        throw SpoorException.misconfigured(option + " is not a JDBC URL. Write it as jdbc:postgresql:" + REST
                + ", or with mariadb or mysql in place of postgresql.");
    }

    private static JdbcUrl postgres(String option, String url) {
        Properties parts = Driver.parseURL(url, null);
        if (parts == null || parts.getProperty("PGHOST", "").contains("@")) {
            throw SpoorException.misconfigured(option + " is malformed. Write it as jdbc:postgresql:" + REST
                    + ", with %25 for a % in a value, %26 for & and %2B for +.");
        }
        return new JdbcUrl(
                POSTGRES,
                parts.getProperty("PGHOST") + ":" + parts.getProperty("PGPORT") + "/" + parts.getProperty("PGDBNAME"));
    }

    private static JdbcUrl mySql(String option, String url) {
        String protocol = url.substring(0, url.indexOf(':', "jdbc:".length()) + 1);
        String form = " Write it as " + protocol + REST;
        Configuration parts;
        try {
            parts = Configuration.parse("jdbc:mariadb:" + url.substring(protocol.length()));
        } catch (SQLException mayQuoteThePassword) {
            parts = null;
        }
        if (parts == null || parts.addresses().isEmpty() || url.matches("(?s)[^?]*@.*")) {
            throw SpoorException.misconfigured(option + " is malformed." + form);
        }
        if (parts.database() == null) {
            throw SpoorException.misconfigured(option + " names no database." + form);
        }
        return new JdbcUrl(
                "cdc-mysql",
                parts.addresses().get(0).host + ":" + parts.addresses().get(0).port + "/" + parts.database());
    }
}
