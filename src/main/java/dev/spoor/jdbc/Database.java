package dev.spoor.jdbc;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.Secrets;
import dev.spoor.change.SpoorException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** How to reach a database: by a URL, or through a host application's pool. */
public final class Database {
    private final String place;
    private final @Nullable DataSource pool;
    private final String url;
    private final Properties credentials = new Properties();

    /** The place names the database in messages, as in {@code source of shop}. */
    public Database(String place, String url, @Nullable String username, @Nullable String password) {
        this.place = place;
        this.pool = null;
        this.url = url.strip();
        if (this.url.matches("(?s)[^?]*//[^/?]*@.*|[^?]*//[^/?:]*:[^=]*@.*")) {
            throw SpoorException.misconfigured(place + ": a JDBC URL takes no user:password@ before the host. Write "
                    + this + "?user=NAME&password=PASSWORD, or use the options username and password.");
        }
        // The server would take the password for part of a name, and repeat it in its error.
        if (this.url.matches("(?s)jdbc:(postgresql|mysql|mariadb):.*")
                && this.url.matches("(?is)[^?]*password=.*|.*[^?&a-z]password=.*|.*\\?.*\\?password=.*")) {
            throw SpoorException.misconfigured(place + ": the URL's password is no parameter of its own. Write " + this
                    + "?user=NAME&password=PASSWORD, with one ? and then &.");
        }
        if (username != null) {
            credentials.setProperty("user", username);
        }
        if (password != null) {
            credentials.setProperty("password", password);
        }
    }

    public Database(String place, DataSource pool) {
        this.place = place;
        this.pool = pool;
        this.url = "";
    }

    /** Whether the URL has a driver, and that does not list this parameter. */
    public static boolean driverLacks(String written, String parameter) {
        String url = Drivers.forDriver(written);
        try {
            Driver driver = Drivers.find(url);
            return driver != null
                    && Arrays.stream(driver.getPropertyInfo(url, new Properties()))
                            .noneMatch(known -> known.name.equals(parameter));
        } catch (SQLException malformed) {
            // Connecting will say what is wrong with the URL.
            return false;
        }
    }

    public String place() {
        return place;
    }

    /** Whether its connections are borrowed, and so outlive Spoor's use of them. */
    public boolean isPool() {
        return pool != null;
    }

    /** The start of the URL, such as {@code jdbc:postgresql:}. */
    public String protocol() throws SQLException {
        String address = url;
        if (pool != null) {
            try (Connection connection = borrow(pool)) {
                address = connection.getMetaData().getURL();
            }
        }
        return address.substring(0, address.indexOf(':', "jdbc:".length()) + 1);
    }

    /** Connects. The URL's own parameters win over the given ones, and a pool uses neither. */
    public Connection connect(Map<String, String> parameters) throws SQLException {
        if (pool != null) {
            return borrow(pool);
        }
        Properties properties = new Properties();
        properties.putAll(parameters);
        properties.putAll(credentials);
        String given = Drivers.forDriver(url);
        try {
            Driver driver = Drivers.find(given);
            if (driver != null) {
                return requireNonNull(driver.connect(given, properties));
            }
        } catch (SQLException failure) {
            String message = String.valueOf(failure.getMessage());
            // A driver quotes a URL that it cannot use. Its exception is no cause, since a host may log that.
            throw message.contains(given)
                    ? new SQLException(
                            message.replace(given, toString()), failure.getSQLState(), failure.getErrorCode())
                    : failure;
        }
        throw SpoorException.misconfigured(
                place + ": no JDBC driver accepts the URL " + this + ". " + Drivers.advice(url));
    }

    /** A pool that is merely used up gives no state, since no server has refused anything. */
    private Connection borrow(DataSource lender) throws SQLException {
        try {
            return lender.getConnection();
        } catch (SQLException failure) {
            if (failure.getSQLState() != null || !SqlFailures.passes(failure)) {
                throw failure;
            }
            throw new SpoorException(
                    SpoorException.Kind.TRANSIENT,
                    place + ": its dataSource lends no connection: " + SqlFailures.messageOf(failure)
                            + " Spoor keeps one for each sink, and at times needs one more. Make the pool larger.",
                    failure);
        }
    }

    /** The same failure as one that says what to do about it. */
    public SpoorException explain(SQLException failure) {
        return SqlFailures.explain(place, toString(), failure);
    }

    @Override
    public String toString() {
        return pool != null ? "its dataSource" : Secrets.withoutCredentials(url);
    }

    /** Makes something that holds connections. If that fails, it gives them up, and explains the failure. */
    public <T> T opening(Runnable giveUp, Opening<T> opening) {
        try {
            return opening.open();
        } catch (SQLException | RuntimeException failure) {
            giveUp.run();
            throw failure instanceof SQLException refused ? explain(refused) : (RuntimeException) failure;
        }
    }

    /** See {@link #opening}. */
    public interface Opening<T> {
        T open() throws SQLException;
    }
}
