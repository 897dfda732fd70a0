package dev.spoor.jdbc;

import dev.spoor.change.Secrets;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the JDBC driver for a URL, also among the jars of a home, which only the thread's class loader sees. */
final class Drivers {
    /** A driver that Spoor may not ship. */
    private record Supplied(String protocol, String className, String jar) {}

    private static final List<Supplied> SUPPLIED = List.of(
            new Supplied("jdbc:IRIS:", "com.intersystems.jdbc.IRISDriver", "intersystems-jdbc-VERSION.jar"),
            new Supplied("jdbc:Cache:", "com.intersys.jdbc.CacheDriver", "cache-jdbc-VERSION.jar"));

    private Drivers() {}

    /** MariaDB's driver serves MySQL too, but answers only to its own name. */
    static String forDriver(String url) {
        return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    static @Nullable Driver find(String url) throws SQLException {
        List<Driver> drivers = new ArrayList<>();
        ServiceLoader.load(Driver.class).forEach(drivers::add);
        DriverManager.drivers().forEach(drivers::add);
        supplied(url).flatMap(Drivers::load).ifPresent(drivers::add);
        for (Driver driver : drivers) {
            // Drivers log a URL that they cannot parse, so they see the password only once the rest is sound.
            if (driver.acceptsURL(Secrets.withoutCredentials(url)) && driver.acceptsURL(url)) {
                return driver;
            }
        }
        return null;
    }

    /** What to do about a URL that no driver accepts. */
    static String advice(String url) {
        if (url.startsWith("\"") || url.startsWith("'")) {
            return "Take the quotes away: in a properties file, they are part of the value.";
        }
        return supplied(url)
                .map(driver -> load(driver).isPresent()
                        ? "Write it as " + driver.protocol() + "//HOST:PORT/NAMESPACE."
                        : "The driver " + driver.className() + " is missing. Put InterSystems' " + driver.jar()
                                + " into processors/lib/.")
                .orElse(
                        "Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, with a % in a parameter as %25."
                                + " For another database than PostgreSQL, MySQL or MariaDB, put its driver into processors/lib/.");
    }

    private static Optional<Supplied> supplied(String url) {
        return SUPPLIED.stream()
                .filter(driver -> url.startsWith(driver.protocol()))
                .findAny();
    }

    /** It may have no service entry, and DriverManager hides the drivers that Spoor's own loader cannot see. */
    private static Optional<Driver> load(Supplied driver) {
        try {
            return Optional.of(Class.forName(
                            driver.className(), true, Thread.currentThread().getContextClassLoader())
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance());
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }
}
