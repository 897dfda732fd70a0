package dev.spoor.source.mysql.binlog;

import java.util.Arrays;

/** The events of both servers, as far as they mean different things to a reader. */
public enum EventType {
    /** The other is LOAD DATA, logged as a statement. */
    QUERY(2, 18, 165),
    ROTATE(4),
    FORMAT(15),
    XID(16),
    TABLE_MAP(19),
    INSERTS(23, 30, 166, 169),
    UPDATES(24, 31, 167, 170),
    DELETES(25, 32, 168, 171),
    PARTIAL_UPDATES(39),
    INCIDENT(26),
    MYSQL_GTID(33, 34, 42),
    PREVIOUS_GTIDS(35),
    XA_PREPARE(38),
    PAYLOAD(40),
    MARIADB_GTID(162),
    HEARTBEAT(27),
    /**
     * It changes no row: a stop, a statement's variables, files and text, a view change in a group, a checkpoint, a list
     * of GTIDs, the start of encryption.
     */
    REMARK(3, 5, 9, 11, 13, 14, 17, 28, 29, 36, 37, 160, 161, 163, 164),
    UNKNOWN;

    private static final EventType[] BY_CODE = new EventType[256];

    static {
        Arrays.fill(BY_CODE, UNKNOWN);
        for (EventType type : values()) {
            type.codes.chars().forEach(code -> BY_CODE[code] = type);
        }
    }

    /** A character for each, since an array could be changed. */
    private final String codes;

    EventType(int... codes) {
        this.codes = new String(codes, 0, codes.length);
    }

    static EventType of(int code) {
        return BY_CODE[code];
    }

    public boolean hasRows() {
        return this == INSERTS || this == UPDATES || this == DELETES || this == PARTIAL_UPDATES;
    }
}
