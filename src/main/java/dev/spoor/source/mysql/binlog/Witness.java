package dev.spoor.source.mysql.binlog;

/**
 * What tells a binlog file from another of its name, as after a reset or a restore.
 *
 * @param born when the file was begun, in seconds since 1970
 * @param offset where the last transaction that was read begins; 0 if none was seen
 * @param checksum of that transaction's first events
 */
public record Witness(long born, long offset, int checksum) {
    /** How much of a transaction the checksum is about. That much is read again at each start. */
    public static final long BYTES = 1 << 18;
}
