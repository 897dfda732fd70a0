package dev.spoor.source.mysql.binlog;

/**
 * A transaction's name on every server that holds it.
 *
 * @param origin all that is written before the number: {@code UUID:} or {@code UUID:TAG:} on MySQL, and
 *     {@code DOMAIN-SERVER-} on MariaDB
 */
public record Gtid(String origin, long number) {
    @Override
    public String toString() {
        return origin + Long.toUnsignedString(number);
    }
}
