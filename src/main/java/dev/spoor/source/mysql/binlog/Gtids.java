package dev.spoor.source.mysql.binlog;

/** The transactions up to some place, by their GTIDs. Immutable; {@code toString} is one word that can be parsed again. */
public sealed interface Gtids permits MySqlGtids, MariaDbGtids {
    /** Reads them as that kind of server writes them, or throws IllegalArgumentException. */
    static Gtids parse(String text, boolean mariaDb) {
        String compact = text.replaceAll("\\s", "");
        return mariaDb ? MariaDbGtids.parse(compact) : MySqlGtids.parse(compact);
    }

    boolean isEmpty();

    boolean contains(Gtid gtid);

    /** Whether a log that has led to these has all of the others. */
    boolean covers(Gtids others);

    Gtids with(Gtid gtid);

    Gtids withAll(Gtids others);
}
