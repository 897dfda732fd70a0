package dev.spoor.source.dstime.iris.simulator;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the URLs of simulators, and leaves all others to a real driver. It has no service entry, as old drivers. */
public class SimulatorDriver implements Driver {
    private static final Pattern URL = Pattern.compile("jdbc:(?:IRIS|Cache)://127\\.0\\.0\\.1:(\\d+)/(SIMULATED\\d+)");
    private static final Map<String, Simulator> IN_THIS_JVM = new ConcurrentHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    static {
        try {
            DriverManager.registerDriver(new SimulatorDriver());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static String publish(Simulator server) {
        String namespace = "SIMULATED" + COUNT.incrementAndGet();
        IN_THIS_JVM.put(namespace, server);
        return namespace;
    }

    static void withdraw(String namespace) {
        IN_THIS_JVM.remove(namespace);
    }

    @Override
    public @Nullable Connection connect(String url, Properties info) throws SQLException {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            return null;
        }
        Simulator local = IN_THIS_JVM.get(parts.group(2));
        try {
            Wire wire = local != null
                    ? new Wire.Direct(local)
                    : new Wire.Remote(new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(parts.group(1))));
            return JdbcView.connect(wire, info.getProperty("user", ""), info.getProperty("password", ""));
        } catch (IOException e) {
            throw JdbcView.linkFailure(e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return URL.matcher(url).matches();
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
