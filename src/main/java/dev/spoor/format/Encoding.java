package dev.spoor.format;

import dev.spoor.change.Table;

/**
 * A format and its options.
 *
 * @param prefix of the topics; Debezium's name for the source
 * @param schemas whether each record describes its table's columns
 * @param tombstones whether a record with no value follows each delete
 */
public record Encoding(
        Format format,
        String prefix,
        boolean schemas,
        boolean tombstones,
        Truncates truncates,
        InexactValues inexact,
        Decimals decimals) {

    public enum Truncates {
        SEND,
        SKIP
    }

    /** What becomes of a value that Debezium's format would change. */
    public enum InexactValues {
        STOP,
        DEBEZIUM
    }

    /** Whether Debezium's format has decimals as bytes or as text. */
    public enum Decimals {
        PRECISE,
        STRING
    }

    boolean sendsTruncates() {
        return truncates == Truncates.SEND;
    }

    boolean exact() {
        return inexact == InexactValues.STOP;
    }

    boolean decimalsAsText() {
        return decimals == Decimals.STRING;
    }

    /** The database is the source's, by the name that people know it by. */
    public TableWriter writerOf(Table table, String database, String topic) {
        return switch (format) {
            case DEBEZIUM -> new DebeziumWriter(this, table, database, topic);
            case CANAL -> new CanalWriter(this, table);
            case SPOOR -> new SpoorWriter(this, table);
        };
    }
}
