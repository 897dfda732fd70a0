package dev.spoor.source.mysql.binlog;

/**
 * A place in one server's binlog, between two events.
 *
 * @param number the end of the file's name, which orders the files
 */
public record Location(String file, long number, long offset) {
    /** Where a file's first event begins. */
    public static final long FIRST_OFFSET = 4;

    public static Location of(String file, long offset) {
        return new Location(file, Long.parseLong(file.substring(file.lastIndexOf('.') + 1)), offset);
    }

    /** Reads a text such as {@code binlog.000012:3456}. */
    public static Location parse(String text) {
        int colon = text.lastIndexOf(':');
        return of(text.substring(0, colon), Long.parseLong(text.substring(colon + 1)));
    }

    public Location at(long other) {
        return new Location(file, number, other);
    }

    public boolean isBefore(Location other) {
        return number < other.number || (number == other.number && offset < other.offset);
    }

    @Override
    public String toString() {
        return file + ":" + offset;
    }
}
