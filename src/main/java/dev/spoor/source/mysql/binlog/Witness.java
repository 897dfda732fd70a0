package dev.spoor.source.mysql.binlog;

/**
 * What tells a binlog file from another of its name, as after a reset or a restore.
 *
 * @param born when the file was begun, in seconds since 1970
 * @param offset where one of its events begins; 0 if none was seen
 * @param checksum that event's
 */
public record Witness(long born, long offset, int checksum) {}
