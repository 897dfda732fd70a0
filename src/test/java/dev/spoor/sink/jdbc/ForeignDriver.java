package dev.spoor.sink.jdbc;

import dev.spoor.testing.Unchecked;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reaches PostgreSQL under KingbaseES's URL, and shows nothing of the real driver but JDBC. */
final class ForeignDriver implements Driver {
    private static final String PROTOCOL = "jdbc:kingbase8:";
    private static final String REAL = "jdbc:postgresql:";

    static {
        Unchecked.run(() -> DriverManager.registerDriver(new ForeignDriver()));
    }

    static String urlFor(String real) {
        return real.replace(REAL, PROTOCOL);
    }

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Connection real = DriverManager.getConnection(url.replace(PROTOCOL, REAL), properties);
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("unwrap")) {
                        throw new SQLException("This driver wraps no " + arguments[0]);
                    }
                    try {
                        return method.getName().equals("isWrapperFor") ? false : method.invoke(real, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getTargetException();
                    }
                });
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PROTOCOL);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 8;
    }

    @Override
    public int getMinorVersion() {
        return 6;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }
}
