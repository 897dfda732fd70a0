package dev.spoor.testing;

import java.util.Locale;
import java.util.Map;

/** A kind of database server. Asking for one that is not installed skips the test, or in CI fails it. */
public enum Engine {
    POSTGRES,
    MARIADB,
    MYSQL;

    public static Engine named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** The server that holds the sources of all tests of this JVM. */
    public Server source() {
        return this == POSTGRES ? Postgres.source() : MySql.shared(this);
    }

    /** Likewise their targets. For MariaDB and MySQL it is the same server. */
    public Server target() {
        return this == POSTGRES ? Postgres.target() : MySql.shared(this);
    }

    /** A private server. */
    public Server with(Map<String, String> settings) {
        return this == POSTGRES ? Postgres.with(settings) : MySql.with(this, settings);
    }

    /** The scheme of the endpoint that reads its log. */
    public String scheme() {
        return this == POSTGRES ? "cdc-postgres" : "cdc-mysql";
    }

    public String superuser() {
        return this == POSTGRES ? "postgres" : "root";
    }

    /** What follows FROM to give the numbers from first to last, in the column g. */
    public String series(long first, long last) {
        return switch (this) {
            case POSTGRES -> "generate_series(%d, %d) g".formatted(first, last);
            case MARIADB -> "(select cast(seq as signed) g from seq_%d_to_%d) series".formatted(first, last);
            case MYSQL ->
                "(with recursive s(g) as (select %d union all select g + 1 from s where g < %d) select g from s) series"
                        .formatted(first, last);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
