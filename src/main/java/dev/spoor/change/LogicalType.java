package dev.spoor.change;

/** What a column holds, whichever database it is from. */
public enum LogicalType {
    BOOLEAN,
    SMALLINT,
    INTEGER,
    BIGINT,
    DECIMAL,
    REAL,
    DOUBLE,
    TEXT,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMP_WITH_ZONE,
    UUID,
    JSON,
    /** Carried as its text: arrays, ranges, intervals, enums and the rest. */
    OTHER;

    public boolean isExactNumber() {
        return this == SMALLINT || this == INTEGER || this == BIGINT || this == DECIMAL;
    }
}
