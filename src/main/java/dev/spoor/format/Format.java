package dev.spoor.format;

/** The forms that a record can have. */
public enum Format {
    DEBEZIUM,
    CANAL,
    SPOOR
}
