package dev.spoor.mysql;

import dev.spoor.jdbc.Sql;
import java.sql.SQLException;

/**
 * Which of the two servers it is.
 *
 * @param version as the servers' own comments write it: 8.4.2 is 80402
 */
public record Flavor(boolean isMariaDb, int version) {

    public static Flavor of(Sql sql) throws SQLException {
        return parse(sql.text("SELECT version()"));
    }

    /** Reads a text such as {@code 10.11.6-MariaDB-log}. */
    public static Flavor parse(String version) {
        String[] parts = version.split("\\D", -1);
        return new Flavor(
                version.contains("MariaDB"),
                number(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2])));
    }

    public boolean isMariaDbSince(int major, int minor, int patch) {
        return isMariaDb && version >= number(major, minor, patch);
    }

    public boolean isMySqlSince(int major, int minor, int patch) {
        return !isMariaDb && version >= number(major, minor, patch);
    }

    private static int number(int major, int minor, int patch) {
        return major * 10_000 + minor * 100 + patch;
    }

    @Override
    public String toString() {
        return (isMariaDb ? "MariaDB " : "MySQL ") + version / 10_000 + "." + version / 100 % 100 + "." + version % 100;
    }
}
