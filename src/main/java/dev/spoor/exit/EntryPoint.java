package dev.spoor.exit;

import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import org.apache.commons.text.CaseUtils;

/** Where a table's hook is fired. */
public enum EntryPoint {
    BEFORE_TRUNCATE,
    AFTER_TRUNCATE,
    BEFORE_INSERT,
    AFTER_INSERT,
    BEFORE_UPDATE,
    AFTER_UPDATE,
    BEFORE_DELETE,
    AFTER_DELETE,
    BEFORE_REFRESH,
    AFTER_REFRESH;

    private static final EntryPoint[] ALL = values();

    /** For a change that is no part of a copy's frame. */
    static EntryPoint before(Change change) {
        if (!(change instanceof RowChange row)) {
            return BEFORE_TRUNCATE;
        }
        return switch (row.operation()) {
            case INSERT -> BEFORE_INSERT;
            case UPDATE -> BEFORE_UPDATE;
            case DELETE -> BEFORE_DELETE;
        };
    }

    /** IIDR's number for it, from 1 to 10. */
    @SuppressWarnings("EnumOrdinal") // They stand in IIDR's order.
    public int number() {
        return ordinal() + 1;
    }

    /** IIDR's bit for it. Those of truncates and refreshes are not published, and are Spoor's choice. */
    public int mask() {
        int before = switch (this) {
            case BEFORE_TRUNCATE, AFTER_TRUNCATE -> 1;
            case BEFORE_REFRESH, AFTER_REFRESH -> 2;
            case BEFORE_INSERT, AFTER_INSERT -> 16;
            case BEFORE_DELETE, AFTER_DELETE -> 32;
            case BEFORE_UPDATE, AFTER_UPDATE -> 64;
        };
        return isBefore() ? before : before << 16;
    }

    public boolean isBefore() {
        return number() % 2 == 1;
    }

    /** The point that follows this before point. */
    EntryPoint after() {
        return ALL[number()];
    }

    public boolean allowsSkipping() {
        return isBefore() && this != BEFORE_REFRESH;
    }

    /** As the option {@code events} has it, such as {@code beforeInsert}. */
    @Override
    public String toString() {
        return CaseUtils.toCamelCase(name(), false, '_');
    }
}
