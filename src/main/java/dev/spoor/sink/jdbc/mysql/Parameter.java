package dev.spoor.sink.jdbc.mysql;

import java.sql.SQLException;

/** How a cell travels in the binary protocol: in the form that leaves the server least to parse. */
enum Parameter {
    SIGNED(8),
    UNSIGNED(0x8008),
    DATETIME(12),
    DECIMAL(246),
    BYTES(252),
    /** Sent as bytes, which the server only validates. */
    UTF8(252),
    TEXT(253);

    private static final int LONGEST_IN_ONE_BYTE = 250;
    private static final int EIGHT_BYTES_FOLLOW = 0xFE;

    private static final int DATETIME_BYTES = 11;
    /** Of the month, day, hour, minute and second, which stand three characters apart. */
    private static final int[] HIGHEST = {12, 31, 23, 59, 59};

    private static final int MONTH_AT = "2000-".length();
    private static final int FRACTION_AT = "2000-01-01 00:00:00.".length();

    final int type;

    Parameter(int type) {
        this.type = type;
    }

    static Parameter of(Cell cell) {
        return switch (cell.form) {
            case NUMBER -> !cell.isWhole() ? DECIMAL : cell.isUnsigned() ? UNSIGNED : SIGNED;
            case HEX -> BYTES;
            case TEXT -> cell.isMoment() ? DATETIME : cell.isUtf8() ? UTF8 : TEXT;
        };
    }

    void write(Cell cell, Bytes packet) throws SQLException {
        switch (this) {
            case SIGNED, UNSIGNED -> packet.addNumber(cell.whole(), Long.BYTES);
            case DATETIME -> writeMoment(cell, packet);
            case BYTES -> addLength(packet, (cell.end - cell.start) / 2).addUnhexed(cell.bytes, cell.start, cell.end);
            case DECIMAL, UTF8, TEXT -> addLength(packet, cell.end - cell.start).add(cell.bytes, cell.start, cell.end);
        }
    }

    /** The server would make a zero date of one with a field out of range. */
    private static void writeMoment(Cell cell, Bytes packet) throws SQLException {
        packet.addNumber(DATETIME_BYTES, 1).addNumber(digits(cell, 0, 4), 2);
        for (int field = 0; field < HIGHEST.length; field++) {
            int number = digits(cell, MONTH_AT + 3 * field, 2);
            if (number > HIGHEST[field]) {
                throw cell.unfit();
            }
            packet.addNumber(number, 1);
        }
        packet.addNumber(digits(cell, FRACTION_AT, 6), 4);
    }

    /** Those beyond the value's end count as 0. */
    private static int digits(Cell cell, int from, int count) {
        int number = 0;
        for (int at = cell.start + from; at < cell.start + from + count; at++) {
            number = 10 * number + (at < cell.end ? cell.bytes[at] - '0' : 0);
        }
        return number;
    }

    private static Bytes addLength(Bytes packet, int length) {
        return length <= LONGEST_IN_ONE_BYTE
                ? packet.addNumber(length, 1)
                : packet.addNumber(EIGHT_BYTES_FOLLOW, 1).addNumber(length, Long.BYTES);
    }
}
